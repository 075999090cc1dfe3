package com.basquin.boundary;

import java.lang.ref.WeakReference;

/** A thread or an executor, and where it was created. */
public final class Birth extends Holding {
    private static final int REQUESTS_FOR_A_PILE = 3;

    /** The thread-per-task executor that the same request made, and that started this thread; else null. */
    public final Birth owner;

    // Null for an executor that is followed through its shutdown methods.
    private final WeakReference<Thread> thread;
    // The collector may take a virtual thread that waits for good, and a verdict must not depend on when it ran.
    private final Thread virtualThread;
    private final boolean pooled;
    private final String name;

    Birth(Origin origin, boolean executor, String name, Thread thread, StackTraceElement[] stack, Birth owner) {
        super(origin, executor ? Resource.EXECUTOR : Resource.THREAD, stack);
        this.name = name;
        this.thread = thread == null ? null : new WeakReference<>(thread);
        this.virtualThread = thread != null && VirtualThreads.isVirtual(thread) ? thread : null;
        this.pooled = startedByPool(stack);
        this.owner = owner;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void shareStackOf(Holding sibling) {
        super.shareStackOf(sibling);
        if (owner != null && sibling instanceof Birth birth && birth.owner != null) {
            owner.shareStackOf(birth.owner);
        }
    }

    @Override
    public Standing standing(boolean overdue) {
        return !overdue ? Standing.TOO_EARLY
                : resource == Resource.THREAD && (isIdleWorker() || waitsForACarrier()) ? Standing.FINE : Standing.LOST;
    }

    @Override
    public int requestsForALeak() {
        return REQUESTS_FOR_A_PILE;
    }

    /** While spins hold every carrier, no other virtual thread can start, let alone end. */
    private boolean waitsForACarrier() {
        return virtualThread != null && virtualThread.getState() == Thread.State.RUNNABLE;
    }

    /** A shared pool grows by a worker a request until it is full. Only one stuck in its first task piles up. */
    private boolean isIdleWorker() {
        Thread worker = thread();
        if (worker == null || !pooled) {
            return false;
        }
        Work work = Work.find(worker);
        return work != null && work.origin != origin || !Stacks.runsApplication(worker.getStackTrace());
    }

    public Thread thread() {
        return virtualThread != null || thread == null ? virtualThread : thread.get();
    }

    @Override
    public boolean open() {
        if (thread == null) {
            return releasedNs == 0;
        }
        Thread alive = thread.get();
        return alive != null && alive.getState() != Thread.State.TERMINATED;
    }

    /** Whether an executor or a Timer started this thread as its worker. */
    public boolean pooled() {
        return pooled;
    }

    static boolean startedByPool(StackTraceElement[] stack) {
        for (int i = 0; i < Math.min(stack.length, 16); i++) {
            String type = stack[i].getClassName();
            if (type.endsWith("ThreadPoolExecutor") && stack[i].getMethodName().equals("addWorker")
                    || type.equals("java.util.Timer") || type.endsWith("ThreadPoolExecutor$Worker")
                    || type.equals("java.util.concurrent.ForkJoinPool")
                            && stack[i].getMethodName().equals("createWorker")) {
                return true;
            }
        }
        return false;
    }
}
