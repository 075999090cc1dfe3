package com.basquin.boundary;

import com.basquin.weave.Weaver;

/** Follows threads, executors and tasks back to the request that brought them about, from the JDK hooks. */
public final class Provenance {
    private static final WeakIdentityMap<Object, Birth> EXECUTORS = new WeakIdentityMap<>();

    /** Why the hooks are not in place, or null when they are. */
    public static final String UNAVAILABLE = install();

    private Provenance() { }

    /** Lets go of what we hold for tasks and executors that have been collected, and returns how many there were. */
    public static int forgetCollected() {
        return Handoffs.forgetCollected() + EXECUTORS.removeIf(executor -> false) + Leases.forgetEnded();
    }

    private static String install() {
        if (!NativeAgent.LOADED) {
            return "the native agent is not loaded";
        }
        try {
            // Loads our classes now, not from inside a class loader's constructor.
            Work.current();
            Handoffs.haveGaps();
            VirtualThreads.isCarrier(Thread.currentThread());
            rehearseException();
            Weaver.install(JdkHooks.all());
            NativeAgent.listen(ThreadEvents.class);
            return Weaver.failure() == null ? null : "the JDK could not be patched: " + Weaver.failure();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
            return "the JDK could not be patched: " + failure;
        }
    }

    /** Linking this path throws exceptions in class loaders, which the hook would bring straight back to it. */
    private static void rehearseException() {
        Work work = Work.current();
        Origin before = work.origin;
        work.origin = new Origin("", -1, birth -> { });
        work.origin.exceptions = new SeenExceptions(() -> 0);
        Exception rehearsed = new IllegalStateException();
        hear(rehearsed, JdkHooks.Event.EXCEPTION_CREATED);
        hear(rehearsed, JdkHooks.Event.EXCEPTION_READ);
        work.origin = before;
    }

    static void hear(Object subject, JdkHooks.Event event) {
        if (subject == null) {
            return;
        }
        Origin origin = null;
        try {
            boolean ofException = event == JdkHooks.Event.EXCEPTION_CREATED || event == JdkHooks.Event.EXCEPTION_READ;
            if (VirtualThreads.isCarrier(Thread.currentThread())) {
                if (!ofException) {
                    Handoffs.take(subject); // its tasks are virtual threads, which have origins of their own
                }
                return;
            }
            Work work = Work.current();
            origin = work.origin;
            switch (event) {
                case EXCEPTION_CREATED, EXCEPTION_READ -> {
                    SeenExceptions exceptions = origin == null ? null : origin.exceptions;
                    if (exceptions != null) {
                        exceptions.note((Throwable) subject, event == JdkHooks.Event.EXCEPTION_READ);
                    }
                }
                case TASK_STARTING -> startTask(work, subject, true);
                case ITEM_TAKEN -> startTask(work, subject, false);
                case TASK_ENDED -> work.endTask();
                case EXECUTOR_CLOSED -> closeExecutor(subject);
                case PARAMETER_READ, HEADER_READ -> {
                    if (work.iteration != null && work.iteration.hints != null) {
                        recordOffTheBooks(work, origin, event, subject);
                    }
                }
                default -> {
                    if (origin != null) {
                        recordOffTheBooks(work, origin, event, subject);
                    } else if (work.unknownTask && isBirth(event) && Handoffs.haveGaps()) {
                        recordOffTheBooks(work, Handoffs.FORGOTTEN, event, subject);
                    }
                }
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            noteLoss(origin, event); // the application's own call goes on
        }
    }

    private static boolean isBirth(JdkHooks.Event event) {
        return event == JdkHooks.Event.THREAD_STARTING || event == JdkHooks.Event.EXECUTOR_CREATED;
    }

    private static void noteLoss(Origin origin, JdkHooks.Event event) {
        if (origin != null && isBirth(event)) {
            origin.ledger.missed();
        } else if (origin != null && event == JdkHooks.Event.TASK_HANDED) {
            Handoffs.noteGap(origin);
        }
    }

    /** What our bookkeeping allocates is not the request's. */
    private static void recordOffTheBooks(Work work, Origin origin, JdkHooks.Event event, Object subject) {
        long before = Jvm.THREADS.getCurrentThreadAllocatedBytes();
        boolean wasOff = work.offTheBooks;
        work.offTheBooks = true;
        try {
            record(work, origin, event, subject);
        } finally {
            work.offTheBooks = wasOff;
            work.chargeToUs(before);
        }
    }

    private static void record(Work work, Origin origin, JdkHooks.Event event, Object subject) {
        switch (event) {
            case THREAD_STARTING -> startThread(work, origin, (Thread) subject);
            case EXECUTOR_CREATED -> createExecutor(work, origin, subject);
            // It holds nothing but its running threads, so it only counts through them.
            case PER_TASK_EXECUTOR_CREATED -> remember(origin, subject);
            case PER_TASK_THREAD_STARTING -> work.startingFor = EXECUTORS.get(subject);
            case TASK_HANDED -> Handoffs.hand(origin, subject);
            case PARAMETER_READ -> work.iteration.hints.parameters.add((String) subject);
            case HEADER_READ -> work.iteration.hints.headers.add((String) subject);
            default -> {
                if (work.iteration != null) {
                    work.iteration.opened(subject);
                }
            }
        }
    }

    private static void startThread(Work work, Origin origin, Thread thread) {
        Birth owner = work.startingFor != null && work.startingFor.origin == origin ? work.startingFor : null;
        work.startingFor = null;
        if (Jvm.isContainerWorker(thread) || Jvm.isOwnThread(thread) || Jvm.isJdkThread(thread)) {
            return;
        }
        Work child = Work.of(thread);
        child.origin = work.origin;
        child.unknownTask = work.unknownTask;
        StackTraceElement[] stack = new Throwable().getStackTrace();
        if (VirtualThreads.isVirtual(thread) && VirtualThreads.startedByContainer(stack)) {
            return;
        }
        Birth birth = new Birth(origin, false, Jvm.nameOf(thread), thread, stack, owner);
        if (work.iteration != null) {
            work.iteration.born(birth);
        }
        // The workers of a pool made for this request stand or fall with that pool.
        if (!birth.pooled() || !origin.createdExecutor && !thread.getClass().getName().endsWith(".TimerThread")) {
            origin.ledger.enter(birth);
        }
    }

    private static void createExecutor(Work work, Origin origin, Object executor) {
        if (EXECUTORS.get(executor) != null) {
            return; // one constructor calls another
        }
        Birth birth = remember(origin, executor);
        if (Stacks.passesThrough(birth.stack(), "java.lang.VirtualThread", "<clinit>")) {
            return; // the JDK's scheduler
        }
        origin.createdExecutor = true;
        if (work.iteration != null) {
            work.iteration.born(birth);
        }
        origin.ledger.enter(birth);
    }

    private static Birth remember(Origin origin, Object executor) {
        Birth birth = new Birth(origin, true, executor.getClass().getName(), null, new Throwable().getStackTrace(),
                null);
        EXECUTORS.put(executor, birth);
        return birth;
    }

    private static void closeExecutor(Object executor) {
        Birth birth = EXECUTORS.get(executor);
        String closer = Thread.currentThread().getName();
        // The collector shuts down an abandoned single-thread executor, which is not the application doing so.
        if (birth != null && !closer.equals("Finalizer") && !closer.equals("Common-Cleaner")) {
            birth.release();
        }
    }

    /** An item from a queue may be a pooled connection as well as a task, so it never clears the origin. */
    private static void startTask(Work work, Object task, boolean surelyTask) {
        if (work.inRequest || !surelyTask && work.taking.subject() != null) {
            return;
        }
        work.serial++;
        // A pool takes a Runnable from its queue and then starts it, so that one must stay known until it starts.
        Work.Handoff handoff = surelyTask || !(task instanceof Runnable) ? Handoffs.take(task) : Handoffs.find(task);
        if (handoff != null || surelyTask || task instanceof Runnable) {
            work.leaveTask();
            work.handoff = handoff;
            work.origin = handoff == null ? null : handoff.origin();
            work.unknownTask = handoff == null;
            work.beginTask();
        }
    }
}
