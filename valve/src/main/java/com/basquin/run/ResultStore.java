package com.basquin.run;

import com.basquin.boundary.Measurement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Results by request id, for responses that were committed before the result could ride on their headers. */
public final class ResultStore {
    private final int capacity;
    private final Map<String, Slot> slots = new LinkedHashMap<>();

    /** The place of one result, reserved when its request begins. */
    public static final class Slot {
        private final CountDownLatch filled = new CountDownLatch(1);
        private Measurement result;

        /** A null result tells the poll that measuring failed. */
        public void fill(Measurement measurement) {
            result = measurement;
            filled.countDown();
        }
    }

    public ResultStore(int capacity) {
        this.capacity = capacity;
    }

    public synchronized Slot reserve(String id) {
        Slot slot = new Slot();
        slots.put(id, slot);
        if (slots.size() > capacity) {
            slots.remove(slots.keySet().iterator().next());
        }
        return slot;
    }

    public synchronized boolean knows(String id) {
        return slots.containsKey(id);
    }

    /** Waits for the iteration to end, since the client often has the whole response before it does. */
    public Optional<Measurement> take(String id, long waitMs) throws InterruptedException {
        Slot slot;
        synchronized (this) {
            slot = slots.get(id);
        }
        if (slot == null || !slot.filled.await(waitMs, TimeUnit.MILLISECONDS)) {
            return Optional.empty();
        }
        synchronized (this) {
            return slots.remove(id, slot) ? Optional.ofNullable(slot.result) : Optional.empty();
        }
    }
}
