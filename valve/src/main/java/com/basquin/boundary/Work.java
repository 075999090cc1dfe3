package com.basquin.boundary;

import java.util.Optional;
import java.util.stream.Stream;

/** What one thread is doing, and for whom. Written by that thread, read by the watchers. */
public final class Work {
    private static final WeakIdentityMap<Thread, Work> BY_THREAD = new WeakIdentityMap<>();
    private static final ThreadLocal<Work> CURRENT = ThreadLocal.withInitial(() -> of(Thread.currentThread()));

    /** That of the request that is being measured, whose hooks then need no look-up. Other threads only compare. */
    private static Work measured;

    /** Goes up with each request or task, which tells a busy worker from one that is stuck. */
    public volatile int serial;
    public volatile Origin origin;
    /** How the current task reached this thread; null for a request's own thread. */
    public volatile Handoff handoff;
    public volatile boolean inRequest;

    /** The calls that it is in: to JDBC, to a pool or a semaphore, to a socket, and to a logger. */
    public Outermost querying = new Outermost();
    public Outermost taking = new Outermost();
    public final Outermost calling = new Outermost();
    public final Outermost logging = new Outermost();
    public final HeldLocks locks = new HeldLocks();
    public HeldConnections connections = new HeldConnections();

    final Starvation starvation = new Starvation();
    Iteration iteration;
    /** It runs a task that no request is known to have handed over. */
    boolean unknownTask;
    /** The thread-per-task executor for which it is about to start a thread. */
    Birth startingFor;
    /** It is running code of ours, whose allocation and resources are not the request's. */
    boolean offTheBooks;

    private Bindings bindings = new Bindings();
    private Helpers.Stint stint;
    private boolean labelled;
    /** Only while it is the measured one. */
    private Thread owner;

    /** A task passed to a pool or a queue. The stack is empty after a request's first few. */
    public record Handoff(Origin origin, String task, StackTraceElement[] stack) { }

    private Work() { }

    public static Work current() {
        Work likely = measured;
        return likely != null && likely.owner == Thread.currentThread() ? likely : CURRENT.get();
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

    /** That of the request that this thread works for, while it is being measured; else null. */
    public Activity activity() {
        Origin current = origin;
        return current == null ? null : current.activity;
    }

    public Bindings bindings(Activity current) {
        return bindings.of(current);
    }

    /** What happens inside those is already counted as their time. */
    public boolean isInQueryOrPool() {
        return querying.subject() != null || taking.subject() != null;
    }

    /** Whether its request is the only one of ours in the server. */
    public boolean isAlone() {
        return activity() != null;
    }

    /** The origin is null for a request that is not ours. */
    public void enterRequest(Origin requestOrigin) {
        leaveTask();
        serial++;
        origin = requestOrigin;
        handoff = null;
        unknownTask = false;
        inRequest = true;
        label(requestOrigin);
        if (activity() != null) {
            owner = Thread.currentThread();
            measured = this;
            // Hooks write to these many times a query, and under G1 a write to an old object costs a fence.
            querying = new Outermost();
            taking = new Outermost();
            connections = new HeldConnections();
            bindings = new Bindings();
        }
    }

    public void leaveRequest() {
        label(null);
        connections.settle(this);
        endTask();
        querying.reset();
        taking.reset();
        calling.reset();
        logging.reset();
        inRequest = false;
        origin = null;
        iteration = null;
        owner = null;
    }

    /** On a thread that is not a request's own, once its origin is set. */
    void beginTask() {
        Origin current = origin;
        Helpers helpers = current == null ? null : current.helpers;
        stint = helpers == null ? null : helpers.join();
        label(current);
    }

    void endTask() {
        locks.settle(this);
        leaveTask();
    }

    /** It takes on other work, perhaps from inside the task, so the locks that it holds may yet be released. */
    void leaveTask() {
        if (stint != null) {
            stint.helpers().leave(stint);
            stint = null;
        }
        locks.forget();
        bindings.of(null);
    }

    private void label(Origin current) {
        Sampling sampling = current == null ? null : current.sampling;
        boolean alone = inRequest && current != null && current.activity != null;
        boolean virtual = VirtualThreads.isVirtual(Thread.currentThread());
        // A virtual thread's label is every thread's, which only holds while there is one request.
        boolean wanted = (sampling != null || alone) && (!virtual || alone) && NativeAgent.LOADED;
        if (wanted && sampling != null) {
            NativeAgent.label(sampling.group(), sampling.request(), sampling.intervalBytes(), virtual, alone);
        } else if (wanted || labelled) {
            NativeAgent.label(0, 0, 0, virtual, wanted);
        }
        labelled = wanted;
    }

    /** The current stack. */
    public Throwable trace() {
        long before = Jvm.THREADS.getCurrentThreadAllocatedBytes();
        Throwable here = new Throwable();
        chargeToUs(before);
        return here;
    }

    public boolean isOffTheBooks() {
        return offTheBooks;
    }

    public void offTheBooks(Runnable action) {
        long before = Jvm.THREADS.getCurrentThreadAllocatedBytes();
        boolean wasOff = offTheBooks;
        offTheBooks = true;
        try {
            action.run();
        } finally {
            offTheBooks = wasOff;
            chargeToUs(before);
        }
    }

    void chargeToUs(long bytesBefore) {
        if (iteration != null && !offTheBooks) {
            iteration.ownBytes += Jvm.THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        }
    }
}
