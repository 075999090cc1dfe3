package com.basquin.boundary;

import java.lang.ref.WeakReference;

/** A thread or an executor, and where it was created. */
public final class Birth {
    public final Origin origin;
    public final boolean executor;
    public final String name;
    public final long atNs = System.nanoTime();
    public final StackTraceElement[] stack;

    // Null for an executor that is followed through its shutdown methods.
    private final WeakReference<Thread> thread;
    private volatile boolean shutDown;

    Birth(Origin origin, boolean executor, String name, Thread thread, StackTraceElement[] stack) {
        this.origin = origin;
        this.executor = executor;
        this.name = name;
        this.thread = thread == null ? null : new WeakReference<>(thread);
        this.stack = stack;
    }

    public Thread thread() {
        return thread == null ? null : thread.get();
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
        return startedByPool(stack);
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
