package com.basquin.boundary;

import java.util.ArrayList;
import java.util.List;

/** The CPU time and allocation of the threads that work for one request, up to its end. */
final class Helpers {
    private final List<Stint> open = new ArrayList<>();
    private long cpuNs;
    private long bytes;

    /** One thread's counters as it began. */
    record Stint(Helpers helpers, long thread, long cpuNs, long bytes) { }

    /** For the current thread. Null if it has no counters. */
    Stint join() {
        Stint stint = new Stint(this, Jvm.idOf(Thread.currentThread()), Jvm.THREADS.getCurrentThreadCpuTime(),
                Jvm.THREADS.getCurrentThreadAllocatedBytes());
        if (stint.cpuNs() < 0 || stint.bytes() < 0) {
            return null;
        }
        synchronized (this) {
            open.add(stint);
        }
        return stint;
    }

    synchronized void leave(Stint stint) {
        for (int i = open.size() - 1; i >= 0; i--) {
            if (open.get(i) == stint) {
                add(open.remove(i));
                return;
            }
        }
    }

    private void add(Stint stint) {
        cpuNs += Math.max(0, Jvm.THREADS.getThreadCpuTime(stint.thread()) - stint.cpuNs());
        bytes += Math.max(0, Jvm.THREADS.getThreadAllocatedBytes(stint.thread()) - stint.bytes());
    }

    synchronized void addTo(Measurement cost) {
        while (!open.isEmpty()) {
            add(open.remove(open.size() - 1));
        }
        cost.cpuNs += cpuNs;
        cost.bytes += bytes;
    }
}
