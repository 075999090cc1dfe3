package com.basquin.run;

import com.basquin.boundary.Measurement;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Results by request id, for responses that were committed before the result could ride on their headers. */
public final class ResultStore {
    private final int capacity;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private long dropped;

    /** The place of one result, reserved when its request begins. */
    public static final class Slot {
        private final CountDownLatch filled = new CountDownLatch(1);
        private Measurement result;
        private volatile boolean delivered;

        /** A null result tells the poll that measuring failed. */
        public void fill(Measurement measurement) {
            result = measurement;
            filled.countDown();
        }

        /** All of it went out in headers, so nothing is lost when it is evicted. */
        public void markDelivered() {
            delivered = true;
        }
    }

    public ResultStore(int capacity) {
        this.capacity = capacity;
    }

    public synchronized Slot reserve(String id) {
        Slot slot = new Slot();
        slots.put(id, slot);
        if (slots.size() > capacity) {
            Iterator<Slot> oldest = slots.values().iterator();
            dropped += oldest.next().delivered ? 0 : 1;
            oldest.remove();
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

    /** Results that were evicted before anyone had seen them. */
    public synchronized long dropped() {
        return dropped;
    }
}
