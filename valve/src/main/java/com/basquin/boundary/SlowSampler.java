package com.basquin.boundary;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Samples the stack of an iteration once it has taken long, so that even a first and only slow run has evidence. */
public final class SlowSampler {
    private static final long SLOW_MS = 50;
    private static final long IDLE_PERIOD_MS = 20;
    private static final long PROFILE_PERIOD_MS = 2;

    private static volatile Thread thread;

    private SlowSampler() { }

    public static synchronized void start() {
        if (thread == null) {
            thread = Jvm.startOwnThread("basquin-sampler", SlowSampler::run);
        }
    }

    public static synchronized void stop() {
        if (thread != null) {
            thread.interrupt();
            thread = null;
        }
    }

    static void wake() {
        LockSupport.unpark(thread);
    }

    private static void run() {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(sampleCurrent()));
        }
    }

    /** Returns the milliseconds until the next look. */
    private static long sampleCurrent() {
        Iteration iteration = Agent.current();
        if (iteration == null) {
            return IDLE_PERIOD_MS;
        }
        boolean profiled = iteration.profile != null && iteration.profile.kind == Profile.Kind.TIME;
        long elapsedMs = iteration.startNs == 0 ? -1 : (System.nanoTime() - iteration.startNs) / 1_000_000;
        // Each sample briefly stops the JVM, so they thin out as the iteration goes on.
        long periodMs = Math.max(profiled ? PROFILE_PERIOD_MS : IDLE_PERIOD_MS, Math.min(elapsedMs / 50, 100));
        if (elapsedMs >= (profiled ? 0 : SLOW_MS)) {
            Thread worker = workerOf(iteration);
            StackTraceElement[] stack = worker == null ? null : worker.getStackTrace();
            if (stack != null && Agent.current() == iteration && Stacks.runsApplication(stack)) {
                iteration.sample(stack, periodMs);
            }
        }
        return periodMs;
    }

    /** The iteration's thread or, while it is asynchronous, one that is working for it. Null when there is none. */
    public static Thread workerOf(Iteration iteration) {
        Thread own = iteration.thread;
        if (own != null || iteration.origin == null) {
            return own;
        }
        Stream<Thread> idleWorkers = Provenance.UNAVAILABLE == null ? Stream.empty()
                : Arrays.stream(Jvm.liveThreads()).filter(Jvm::isContainerWorker).filter(worker -> {
                    Work work = Work.find(worker);
                    return work == null || !work.inRequest;
                });
        return Work.helperOf(iteration.origin).or(() -> idleWorkers
                .filter(worker -> Stacks.runsApplication(worker.getStackTrace())).findFirst()).orElse(null);
    }
}
