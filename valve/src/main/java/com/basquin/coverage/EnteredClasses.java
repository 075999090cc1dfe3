package com.basquin.coverage;

import com.basquin.weave.BootCopy;
import com.basquin.weave.Weaver;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Tells one campaign, by their numbers, which classes have had a method entered, so that it reads only their probes.
 * A thread that stays inside a method can set probes with no new mark.
 */
public final class EnteredClasses implements AutoCloseable {
    private static final Object LOCK = new Object();
    private static final List<EnteredClasses> READERS = new ArrayList<>();
    /** JaCoCo's. A class's number is its place in the list. */
    private static final List<Long> IDS = new ArrayList<>();
    private static final Map<Long, Integer> NUMBERS = new HashMap<>();

    private static boolean[] classes;
    private static boolean[] groups;

    private BitSet entered = new BitSet();
    private BitSet taken = new BitSet();

    EnteredClasses() {
        synchronized (LOCK) {
            READERS.add(this);
        }
    }

    /** Patches the classes that are loaded, and those that follow. It needs the native agent. */
    public static synchronized void beginMarking() {
        if (classes != null) {
            return;
        }
        try {
            Class<?> marks = BootCopy.define(Marks.class, MarkPatch.MARKS);
            synchronized (LOCK) {
                classes = (boolean[]) marks.getField("CLASSES").get(null);
                groups = (boolean[]) marks.getField("GROUPS").get(null);
            }
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
        // What patching needs must be loaded before a class that is loading has to wait for it.
        ClassReader sample = new ClassReader(BootCopy.classFileOf(Marks.class));
        MarkPatch.idOf(sample);
        MarkPatch.patch(sample, 0);
        Weaver.patchThoseThatMention(MarkPatch.JACOCO_METHOD, EnteredClasses::patch);
    }

    private static byte[] patch(byte[] code) {
        ClassReader reader = new ClassReader(code);
        Long id = MarkPatch.idOf(reader);
        Integer number = id == null ? null : numberFor(id);
        try {
            return number == null ? code : MarkPatch.patch(reader, number);
        } catch (MethodTooLargeException | ClassTooLargeException full) {
            synchronized (LOCK) {
                NUMBERS.remove(id);
            }
            return code;
        }
    }

    /** Null when there are no numbers left. */
    private static Integer numberFor(Long id) {
        synchronized (LOCK) {
            if (!NUMBERS.containsKey(id) && IDS.size() < Marks.MOST_CLASSES) {
                NUMBERS.put(id, IDS.size());
                IDS.add(id);
            }
            return NUMBERS.get(id);
        }
    }

    /** Null for a class that leaves no marks, which has to be read every time. */
    static Integer numberOf(Long id) {
        synchronized (LOCK) {
            return NUMBERS.get(id);
        }
    }

    static List<Long> idsOf(BitSet numbers) {
        synchronized (LOCK) {
            return numbers.stream().mapToObj(IDS::get).toList();
        }
    }

    /** For probes that were set from outside their classes. */
    static void addForAll(Collection<Long> ids) {
        synchronized (LOCK) {
            READERS.forEach(reader -> ids.stream().map(NUMBERS::get).filter(Objects::nonNull)
                    .forEach(reader.entered::set));
        }
    }

    /** Since this reader last asked. The set is valid until it asks again. */
    BitSet take() {
        synchronized (LOCK) {
            for (int group = 0; group * Marks.GROUP_SIZE < IDS.size(); group++) {
                if (groups[group]) {
                    groups[group] = false;
                    shareMarksFrom(group * Marks.GROUP_SIZE);
                }
            }
            BitSet spare = taken;
            spare.clear();
            taken = entered;
            entered = spare;
            return taken;
        }
    }

    private static void shareMarksFrom(int first) {
        for (int number = first; number < first + Marks.GROUP_SIZE; number++) {
            if (classes[number]) {
                classes[number] = false;
                for (EnteredClasses reader : READERS) {
                    reader.entered.set(number);
                }
            }
        }
    }

    @Override
    public void close() {
        synchronized (LOCK) {
            READERS.remove(this);
        }
    }
}
