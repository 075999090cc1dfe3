package com.basquin.coverage;

import com.basquin.coverage.LiveProbes.Slot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Picks the classes whose probes a campaign has to read, so that reading costs in proportion to what has run. */
final class ProbeScan implements AutoCloseable {
    /** Reading a class takes about a thousandth of this. */
    private static final long NS_FOR_EACH_SWEPT = 100_000;

    private final LiveProbes probes;
    private final Catalogue catalogue;
    private final EnteredClasses entered = new EnteredClasses();
    /** By number, with nulls for the classes that are not counted. */
    private final List<Slot> marking = new ArrayList<>();
    private final List<Slot> silent = new ArrayList<>();
    private final List<Slot> all = new ArrayList<>();

    private int slotsKnown;
    private int nextToSweep;
    private long sweptNs = System.nanoTime();

    ProbeScan(LiveProbes probes, Catalogue catalogue) {
        this.probes = probes;
        this.catalogue = catalogue;
    }

    void everyClass(Consumer<Slot> read) {
        addNewClasses(entered.take());
        all.forEach(read);
    }

    /** Those that have been entered since the last call, and those that cannot tell. */
    void enteredClasses(Consumer<Slot> read) {
        BitSet numbers = entered.take();
        addNewClasses(numbers);
        for (int at = numbers.nextSetBit(0); at >= 0 && at < marking.size(); at = numbers.nextSetBit(at + 1)) {
            Slot slot = marking.get(at);
            if (slot != null) {
                read.accept(slot);
            }
        }
        silent.forEach(read);
    }

    /** The next few of all, by the time that has passed, for the probes of threads that stay inside a method. */
    void sweep(Consumer<Slot> read) {
        long due = (System.nanoTime() - sweptNs) / NS_FOR_EACH_SWEPT;
        sweptNs += due * NS_FOR_EACH_SWEPT;
        for (long left = Math.min(due, all.size()); left > 0; left--) {
            nextToSweep = (nextToSweep + 1) % all.size();
            read.accept(all.get(nextToSweep));
        }
    }

    private void addNewClasses(BitSet likely) {
        if (probes.classCount() == slotsKnown) {
            return;
        }
        for (Slot slot : probes.slotsFrom(slotsKnown, EnteredClasses.idsOf(likely))) {
            slotsKnown++;
            if (catalogue.byId.containsKey(slot.id())) {
                all.add(slot);
                Integer number = EnteredClasses.numberOf(slot.id());
                if (number != null) {
                    marking.addAll(Collections.nCopies(Math.max(0, number + 1 - marking.size()), null));
                    marking.set(number, slot);
                } else {
                    silent.add(slot);
                }
            }
        }
    }

    @Override
    public void close() {
        entered.close();
    }
}
