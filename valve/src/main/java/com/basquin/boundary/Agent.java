package com.basquin.boundary;

import java.util.function.Supplier;

/**
 * The iteration boundary: one iteration at a time, measured between {@link #beginIteration} and
 * {@link #endIteration}. The lock belongs to the iteration, not to a thread, so another thread can finish or
 * abandon it.
 */
public final class Agent {
    public static final long DEFAULT_LEASE_MS = 10_000;

    private static final Object LOCK = new Object();
    private static final Stacks UNMARKED = new Stacks(name -> false);

    private static volatile Iteration current;
    private static long currentSinceNs;

    private Agent() { }

    public static Iteration beginIteration() {
        return beginIteration(new Iteration(new Origin("", -1, birth -> { }), DEFAULT_LEASE_MS, null), () -> { });
    }

    /** Waits for its turn, prepares, and only then starts the clock. */
    public static Iteration beginIteration(Iteration iteration, Runnable prepare) {
        acquire(iteration);
        prepare.run();
        iteration.enter();
        return iteration;
    }

    /** Ends the iteration that this thread began. */
    public static Measurement endIteration() {
        Iteration iteration = Work.current().iteration;
        if (iteration == null) {
            throw new IllegalStateException("this thread has begun no iteration");
        }
        iteration.leave();
        return endIteration(iteration, () -> iteration.measure(UNMARKED, null));
    }

    /** Takes the measurement while the iteration still has its turn, then lets the next one in. */
    public static Measurement endIteration(Iteration iteration, Supplier<Measurement> measure) {
        try {
            return measure.get();
        } finally {
            release(iteration);
        }
    }

    /** Runs an action of ours while no iteration does. */
    public static <T> T betweenIterations(Supplier<T> action) {
        Iteration placeholder = new Iteration(null, DEFAULT_LEASE_MS, null);
        acquire(placeholder);
        try {
            return action.get();
        } finally {
            release(placeholder);
        }
    }

    /** Lets the next iteration in, whether or not this one has ended. */
    public static void release(Iteration iteration) {
        synchronized (LOCK) {
            if (current == iteration) {
                current = null;
                LOCK.notifyAll();
            }
        }
    }

    /** The iteration whose turn it is, or null. */
    public static Iteration current() {
        return current;
    }

    private static void acquire(Iteration iteration) {
        boolean interrupted = false;
        synchronized (LOCK) {
            while (current != null && System.nanoTime() - currentSinceNs < current.leaseNs) {
                try {
                    LOCK.wait(100);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            current = iteration;
            currentSinceNs = System.nanoTime();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (iteration.profile != null) {
            SlowSampler.wake();
        }
    }
}
