package com.basquin.boundary;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The permits that requests hold of one semaphore. They have no identity, so a release is matched by who makes it. */
public final class Permits {
    private static final int MAX_HELD = 4096;
    private static final WeakIdentityMap<Semaphore, Permits> BY_SEMAPHORE = new WeakIdentityMap<>();

    private final List<Lease> held = new ArrayList<>();
    private long heldByOthers;
    private boolean givenBackByTaker;
    private boolean filledByOthers;

    private Permits() { }

    public static void acquired(Work work, Semaphore semaphore, int count) {
        Permits permits = BY_SEMAPHORE.get(semaphore);
        Lease lease = count <= 0 || permits != null && permits.isSignal() ? null
                : Leases.begin(work, Resource.PERMIT, semaphore, semaphore, true);
        if (permits == null && lease != null) {
            permits = BY_SEMAPHORE.putIfAbsent(semaphore, new Permits());
        }
        if (permits != null && permits.add(lease, count)) {
            Leases.keep(work, lease);
        }
    }

    public static void released(Semaphore semaphore, int count) {
        Permits permits = BY_SEMAPHORE.get(semaphore);
        if (permits != null) {
            permits.remove(Work.current().origin, count);
        }
    }

    /** One side only releases and the other only acquires, as with a signal or a rate limit. */
    private synchronized boolean isSignal() {
        return filledByOthers && !givenBackByTaker;
    }

    private synchronized boolean add(Lease lease, int count) {
        if (lease == null || held.size() >= MAX_HELD) {
            heldByOthers += filledByOthers && !givenBackByTaker ? 0 : count;
            return false;
        }
        lease.permits = count;
        return held.add(lease);
    }

    private synchronized void remove(Origin releaser, int count) {
        int left = count;
        for (int i = held.size() - 1; i >= 0 && left > 0; i--) {
            if (held.get(i).origin == releaser) {
                givenBackByTaker = true;
                left = takeFrom(i, left);
            }
        }
        long ofOthers = Math.min(heldByOthers, left);
        heldByOthers -= ofOthers;
        left -= (int) ofOthers;
        filledByOthers |= left > 0;
        while (!held.isEmpty() && (left > 0 || isSignal())) {
            left = takeFrom(0, isSignal() ? Integer.MAX_VALUE : left);
        }
    }

    private int takeFrom(int place, int count) {
        Lease lease = held.get(place);
        int taken = Math.min(count, lease.permits);
        lease.permits -= taken;
        if (lease.permits == 0) {
            Leases.end(held.remove(place));
        }
        return count - taken;
    }
}
