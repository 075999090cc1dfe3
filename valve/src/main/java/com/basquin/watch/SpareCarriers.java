package com.basquin.watch;

import com.basquin.boundary.NativeAgent;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the control routes answering when Tomcat serves on virtual threads. Nothing preempts a virtual thread, so as
 * many spins as there are cores stop the whole server, and with it the valve that would tell of them. The scheduler
 * is then given more carriers, until the last run ends.
 */
public final class SpareCarriers {
    private static final long STOPPED_NS = TimeUnit.MILLISECONDS.toNanos(1500);
    private static final int MAX_CARRIERS = 256;
    private static final int FIRST_WITH_VIRTUAL_THREADS = 21;

    private volatile boolean allowed;
    /** Null while it is as the application has it. */
    private ForkJoinPool scheduler;
    private int ownParallelism;

    /** Call it on seeing a control route served on a virtual thread. */
    public void allow() {
        allowed = true;
    }

    public synchronized void addIfAllAreHeld(SpinWatch watch) {
        Map<ForkJoinWorkerThread, Long> heldNs = allowed ? watch.heldCarriersNs() : Map.of();
        if (heldNs.isEmpty() || Collections.max(heldNs.values()) < STOPPED_NS) {
            return;
        }
        ForkJoinPool pool = heldNs.keySet().iterator().next().getPool();
        int parallelism = pool.getParallelism();
        if (heldNs.size() < parallelism || parallelism >= MAX_CARRIERS) {
            return;
        }
        if (scheduler == null) {
            scheduler = pool;
            ownParallelism = parallelism;
        }
        setParallelism(Math.min(4 * parallelism, MAX_CARRIERS));
        scheduler.execute(() -> { }); // it only starts a carrier when it is handed something
        if (Runtime.version().feature() == FIRST_WITH_VIRTUAL_THREADS) {
            signalWork();
        }
    }

    /** Java 21 does not even then, if the queue has something already, such as our own status request. */
    private void signalWork() {
        if (NativeAgent.LOADED) {
            NativeAgent.export(ForkJoinPool.class.getModule(), ForkJoinPool.class.getPackageName(),
                    getClass().getModule(), true);
        }
        try {
            Method signal = ForkJoinPool.class.getDeclaredMethod("signalWork");
            if (signal.trySetAccessible()) {
                signal.invoke(scheduler);
            }
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    public synchronized void withdraw() {
        if (scheduler != null) {
            setParallelism(ownParallelism);
            scheduler = null;
        }
    }

    private void setParallelism(int carriers) {
        try {
            ForkJoinPool.class.getMethod("setParallelism", int.class).invoke(scheduler, carriers); // not in Java 17
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }
}
