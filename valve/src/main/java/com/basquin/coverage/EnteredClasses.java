package com.basquin.coverage;

import com.basquin.weave.BootCopy;
import com.basquin.weave.Weaver;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Tells one campaign, by JaCoCo's ids, which classes have had a method entered, so that it reads only their probes.
 * A thread that stays inside a method can set probes with no new mark.
 */
public final class EnteredClasses implements AutoCloseable {
    private static final Object LOCK = new Object();
    private static final List<EnteredClasses> READERS = new ArrayList<>();
    /** A class's number is its place in the list. */
    private static final List<Long> IDS = new ArrayList<>();
    private static final Map<Long, Integer> NUMBERS = new HashMap<>();

    private static boolean[] classes;
    private static boolean[] groups;

    private Set<Long> entered = new HashSet<>();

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

    /** One that does not has to be read every time. */
    static boolean leavesMarks(Long id) {
        synchronized (LOCK) {
            return NUMBERS.containsKey(id);
        }
    }

    /** For probes that were set from outside their classes. */
    static void addForAll(Collection<Long> ids) {
        synchronized (LOCK) {
            READERS.forEach(reader -> reader.entered.addAll(ids));
        }
    }

    /** Since this reader last asked. */
    Set<Long> take() {
        synchronized (LOCK) {
            for (int group = 0; group * Marks.GROUP_SIZE < IDS.size(); group++) {
                if (groups[group]) {
                    groups[group] = false;
                    shareMarksFrom(group * Marks.GROUP_SIZE);
                }
            }
            Set<Long> taken = entered;
            entered = new HashSet<>();
            return taken;
        }
    }

    private static void shareMarksFrom(int first) {
        for (int number = first; number < first + Marks.GROUP_SIZE; number++) {
            if (classes[number]) {
                classes[number] = false;
                for (EnteredClasses reader : READERS) {
                    reader.entered.add(IDS.get(number));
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
