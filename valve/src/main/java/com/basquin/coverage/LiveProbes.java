package com.basquin.coverage;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The probe arrays of the JaCoCo agent in this JVM. A probe that is set says nothing the second time, so campaigns
 * clear what they read; everything they cleared is put back when the last one ends, for JaCoCo's own dumps.
 */
public final class LiveProbes {
    /** The live array of one class, and every probe that was ever cleared in it. */
    record Slot(Long id, boolean[] live, boolean[] cleared) {
        private static final boolean[] BLANK = new boolean[1024];

        /** The first probe from there on that is set, or -1. */
        int nextSet(int from) {
            if (from < live.length && live[from]) {
                return from; // most follow one another, and a search takes longer to start
            }
            for (int at = from; at < live.length; at += BLANK.length) {
                int count = Math.min(BLANK.length, live.length - at);
                int offset = Arrays.mismatch(live, at, at + count, BLANK, 0, count);
                if (offset >= 0) {
                    return at + offset;
                }
            }
            return -1;
        }

        void clear(int probe) {
            live[probe] = false;
            cleared[probe] = true;
        }
    }

    private final Object store;
    private final Map<?, ?> entries;
    private final List<Slot> slots = new ArrayList<>();
    private final Set<Long> ids = new HashSet<>();
    private final Map<Long, boolean[]> atStartUp = new HashMap<>();
    private boolean campaignHasBegun;
    private volatile boolean foreignTraffic;

    private LiveProbes(Object store) throws ReflectiveOperationException {
        this.store = store;
        this.entries = (Map<?, ?>) field(store, "entries");
    }

    /** Empty when no JaCoCo agent runs here. */
    public static Optional<LiveProbes> find() {
        try {
            Object agent = Class.forName("org.jacoco.agent.rt.RT", true, ClassLoader.getSystemClassLoader())
                    .getMethod("getAgent").invoke(null);
            return Optional.of(new LiveProbes(field(call(agent, "getData"), "store")));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }

    /** Keeps what has run so far as the coverage that every campaign starts from, unless that is settled. */
    public synchronized void rememberStartUp() {
        if (atStartUp.isEmpty() && !campaignHasBegun) {
            slotsFrom(0, List.of()).forEach(slot -> atStartUp.put(slot.id(), slot.live().clone()));
        }
    }

    public void noteForeignTraffic() {
        if (!foreignTraffic) {
            foreignTraffic = true;
        }
    }

    public synchronized void restore() {
        slots.forEach(slot -> merge(slot.cleared(), slot.live()));
        EnteredClasses.addForAll(ids);
        noteForeignTraffic(); // a campaign that is beginning at this moment must not take them for its own
    }

    /** Whether a request that no campaign measures has passed since the last call. */
    boolean takeForeignTraffic() {
        boolean passed = foreignTraffic;
        if (passed) {
            foreignTraffic = false;
        }
        return passed;
    }

    /** For a campaign that begins. It is settled from then on, also if the application ran nothing as it started. */
    synchronized Map<Long, boolean[]> atStartUp() {
        rememberStartUp();
        campaignHasBegun = true;
        return new HashMap<>(atStartUp);
    }

    /** Changes when a class runs for the first time. */
    int classCount() {
        return entries.size();
    }

    /** In the order in which they were found. All of JaCoCo's are gone through only if the likely ones are not all. */
    synchronized List<Slot> slotsFrom(int first, Collection<Long> likely) {
        synchronized (store) {
            likely.forEach(this::addSlot);
            if (slots.size() != entries.size()) {
                // A copy, since JaCoCo may cover our own classes too, which run for the first time meanwhile.
                List.copyOf(entries.keySet()).forEach(id -> addSlot((Long) id));
            }
        }
        return List.copyOf(slots.subList(first, slots.size()));
    }

    private void addSlot(Long id) {
        if (entries.containsKey(id) && ids.add(id)) {
            try {
                boolean[] live = (boolean[]) call(entries.get(id), "getProbes");
                slots.add(new Slot(id, live, new boolean[live.length]));
            } catch (ReflectiveOperationException changed) {
                throw new IllegalStateException("this JaCoCo agent keeps its probes differently", changed);
            }
        }
    }

    static void merge(boolean[] from, boolean[] into) {
        for (int i = 0; i < Math.min(from.length, into.length); i++) {
            into[i] |= from[i];
        }
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    private static Object field(Object target, String name) throws ReflectiveOperationException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(target);
    }
}
