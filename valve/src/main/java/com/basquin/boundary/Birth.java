package com.basquin.boundary;

import java.lang.ref.WeakReference;

/** A thread or an executor, and where it was created. */
public final class Birth {
    public final Origin origin;
    public final boolean executor;
    public final String name;
    public final long atNs = System.nanoTime();
    /** The thread-per-task executor that the same request made, and that started this thread; else null. */
    public final Birth owner;

    // Null for an executor that is followed through its shutdown methods.
    private final WeakReference<Thread> thread;
    // The collector may take a virtual thread that waits for good, and a verdict must not depend on when it ran.
    private final Thread virtualThread;
    private final boolean pooled;
    private volatile StackTraceElement[] stack;
    private volatile boolean shutDown;

    Birth(Origin origin, boolean executor, String name, Thread thread, StackTraceElement[] stack, Birth owner) {
        this.origin = origin;
        this.executor = executor;
        this.name = name;
        this.thread = thread == null ? null : new WeakReference<>(thread);
        this.virtualThread = thread != null && VirtualThreads.isVirtual(thread) ? thread : null;
        this.stack = stack;
        this.pooled = startedByPool(stack);
        this.owner = owner;
    }

    public StackTraceElement[] stack() {
        return stack;
    }

    /** Gives up its own stack for one from the same code, so that many births take little memory. */
    public void shareStackOf(Birth sibling) {
        stack = sibling.stack;
        if (owner != null && sibling.owner != null) {
            owner.stack = sibling.owner.stack;
        }
    }

    public Thread thread() {
        return virtualThread != null || thread == null ? virtualThread : thread.get();
    }

    public boolean open() {
        if (thread == null) {
            return !shutDown;
        }
        Thread alive = thread.get();
        return alive != null && alive.getState() != Thread.State.TERMINATED;
    }

    /** Whether an executor or a Timer started this thread as its worker. */
    public boolean pooled() {
        return pooled;
    }

    void markShutDown() {
        shutDown = true;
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
