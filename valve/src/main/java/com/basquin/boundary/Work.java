package com.basquin.boundary;

import java.util.Optional;
import java.util.stream.Stream;

/** What one thread is doing, and for whom. Written by that thread, read by the watchers. */
public final class Work {
    private static final WeakIdentityMap<Thread, Work> BY_THREAD = new WeakIdentityMap<>();
    private static final ThreadLocal<Work> CURRENT = ThreadLocal.withInitial(() -> of(Thread.currentThread()));

    /** Goes up with each request or task, which tells a busy worker from one that is stuck. */
    public volatile int serial;
    public volatile Origin origin;
    /** How the current task reached this thread; null for a request's own thread. */
    public volatile Handoff handoff;
    public volatile boolean inRequest;

    final Starvation starvation = new Starvation();
    Iteration iteration;
    /** It runs a task that no request is known to have handed over. */
    boolean unknownTask;
    /** The thread-per-task executor for which it is about to start a thread. */
    Birth startingFor;

    /** A task passed to a pool or a queue. The stack is empty after a request's first few. */
    public record Handoff(Origin origin, String task, StackTraceElement[] stack) { }

    private Work() { }

    public static Work current() {
        return CURRENT.get();
    }

    /** Null for a thread that has never been seen to work. */
    public static Work find(Thread thread) {
        return BY_THREAD.get(thread);
    }

    /** The live threads that have been seen to work, virtual ones too. */
    public static Stream<Thread> threads() {
        return BY_THREAD.keys().filter(Thread::isAlive);
    }

    /** A thread that is in the application's code on behalf of this request. */
    public static Optional<Thread> helperOf(Origin origin) {
        return threads().filter(thread -> {
            Work work = find(thread);
            return work != null && work.origin == origin && Stacks.runsApplication(thread.getStackTrace());
        }).findFirst();
    }

    /** A server may start a thread for each request, and what we keep of those must not read as retained heap. */
    public static void forgetEnded() {
        BY_THREAD.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    }

    static Work of(Thread thread) {
        Work work = BY_THREAD.get(thread);
        if (work == null) {
            work = new Work();
            BY_THREAD.put(thread, work);
        }
        return work;
    }

    /** The origin is null for a request that is not ours. */
    public void enterRequest(Origin requestOrigin) {
        serial++;
        origin = requestOrigin;
        handoff = null;
        unknownTask = false;
        inRequest = true;
    }

    public void leaveRequest() {
        inRequest = false;
        origin = null;
        iteration = null;
    }
}
