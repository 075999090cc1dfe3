package com.basquin.coverage;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The probe arrays of the JaCoCo agent in this JVM. A probe that is set says nothing the second time, so campaigns
 * clear what they read; everything they cleared is put back when the last one ends, for JaCoCo's own dumps.
 */
public final class LiveProbes {
    /** The live array of one class, and every probe that was ever cleared in it. */
    record Slot(long id, boolean[] live, boolean[] cleared) { }

    private final Object store;
    private final Map<?, ?> entries;
    private final Map<Long, Slot> slots = new LinkedHashMap<>();
    private final Map<Long, boolean[]> atStartUp = new HashMap<>();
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

    /** Keeps what has run so far as the coverage that every campaign starts from. Only the first call counts. */
    public synchronized void rememberStartUp() {
        if (atStartUp.isEmpty()) {
            slots().forEach(slot -> atStartUp.put(slot.id(), slot.live().clone()));
        }
    }

    public void noteForeignTraffic() {
        if (!foreignTraffic) {
            foreignTraffic = true;
        }
    }

    public synchronized void restore() {
        slots.values().forEach(slot -> merge(slot.cleared(), slot.live()));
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

    synchronized Map<Long, boolean[]> atStartUp() {
        return new HashMap<>(atStartUp);
    }

    /** Changes when a class runs for the first time. */
    int classCount() {
        return entries.size();
    }

    synchronized List<Slot> slots() {
        List<Map.Entry<?, ?>> current;
        synchronized (store) {
            current = new ArrayList<>(entries.entrySet());
        }
        try {
            for (Map.Entry<?, ?> entry : current) {
                Long id = (Long) entry.getKey();
                if (!slots.containsKey(id)) {
                    boolean[] live = (boolean[]) call(entry.getValue(), "getProbes");
                    slots.put(id, new Slot(id, live, new boolean[live.length]));
                }
            }
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException("this JaCoCo agent keeps its probes differently", changed);
        }
        return new ArrayList<>(slots.values());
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
