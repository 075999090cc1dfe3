package com.basquin.boundary;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Follows threads, executors and tasks back to the request that brought them about, from the JDK hooks. */
public final class Provenance {
    private static final int MAX_HANDOFFS = 8192;
    private static final int HANDOFFS_PER_REQUEST = 64;
    private static final int HANDOFF_STACKS_PER_REQUEST = 2;
    private static final StackTraceElement[] NO_STACK = {};
    private static final JdkHooks.Event[] EVENTS = JdkHooks.Event.values();
    private static final WeakIdentityMap<Object, Work.Handoff> HANDOFFS = new WeakIdentityMap<>();
    private static final WeakIdentityMap<Object, Birth> EXECUTORS = new WeakIdentityMap<>();
    private static final AtomicLong DROPPED = new AtomicLong();

    /** Why the hooks are not in place, or null when they are. */
    public static final String UNAVAILABLE = install();

    private static volatile boolean deaf;

    private Provenance() { }

    /** Handoffs forgotten because too many were waiting, and events lost to an error of ours. */
    public static long dropped() {
        return DROPPED.get();
    }

    /** Has iterations note the parameters and headers that are read through these classes. False if it cannot. */
    public static boolean watchReads(ClassLoader container, String... requestClasses) {
        try {
            for (String name : UNAVAILABLE == null ? requestClasses : new String[0]) {
                JdkHooks.installInRequest(Class.forName(name, false, container));
            }
            return UNAVAILABLE == null;
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError failure) {
            return false;
        }
    }

    private static String install() {
        if (!NativeAgent.LOADED) {
            return "the native agent is not loaded";
        }
        try {
            Work.current(); // loads our classes now, not from inside a class loader's constructor
            JdkHooks.install(Provenance::hear);
            return null;
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError failure) {
            return "the JDK could not be patched: " + failure;
        }
    }

    /** The hooks cannot be taken out of methods that are running, so a detached valve leaves them idle. */
    public static void listen(boolean wanted) {
        deaf = !wanted;
    }

    private static void hear(Object subject, int event) {
        if (subject == null || deaf) {
            return;
        }
        try {
            Work work = Work.current();
            switch (EVENTS[event]) {
                case TASK_STARTING -> startTask(work, subject, true);
                case ITEM_TAKEN -> startTask(work, subject, false);
                case EXECUTOR_CLOSED -> closeExecutor(subject);
                case PARAMETER_READ, HEADER_READ -> {
                    if (work.iteration != null && work.iteration.hints != null) {
                        recordOffTheBooks(work, EVENTS[event], subject);
                    }
                }
                default -> {
                    if (work.origin != null) {
                        recordOffTheBooks(work, EVENTS[event], subject);
                    }
                }
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
            DROPPED.incrementAndGet(); // the application's own call goes on
        }
    }

    /** What our bookkeeping allocates is not the request's. */
    private static void recordOffTheBooks(Work work, JdkHooks.Event event, Object subject) {
        long before = Jvm.THREADS.getCurrentThreadAllocatedBytes();
        switch (event) {
            case THREAD_STARTING -> startThread(work, (Thread) subject);
            case EXECUTOR_CREATED -> createExecutor(work, subject);
            case TASK_HANDED -> handTask(work.origin, subject);
            case PARAMETER_READ -> work.iteration.hints.parameters.add((String) subject);
            case HEADER_READ -> work.iteration.hints.headers.add((String) subject);
            default -> {
                if (work.iteration != null) {
                    work.iteration.opened(subject);
                }
            }
        }
        if (work.iteration != null) {
            work.iteration.ownBytes += Jvm.THREADS.getCurrentThreadAllocatedBytes() - before;
        }
    }

    private static void startThread(Work work, Thread thread) {
        if (Jvm.isContainerWorker(thread) || Jvm.isOwnThread(thread)) {
            return;
        }
        Work.of(thread).origin = work.origin;
        Birth birth = new Birth(work.origin, false, thread.getName(), thread, new Throwable().getStackTrace());
        if (work.iteration != null) {
            work.iteration.born(birth);
        }
        // The workers of a pool made for this request stand or fall with that pool.
        if (!birth.pooled() || !work.origin.createdExecutor && !thread.getClass().getName().endsWith(".TimerThread")) {
            work.origin.listener.accept(birth);
        }
    }

    private static void createExecutor(Work work, Object executor) {
        if (EXECUTORS.get(executor) != null) {
            return; // one constructor calls another
        }
        Birth birth = new Birth(work.origin, true, executor.getClass().getName(), null,
                new Throwable().getStackTrace());
        EXECUTORS.put(executor, birth);
        work.origin.createdExecutor = true;
        if (work.iteration != null) {
            work.iteration.born(birth);
        }
        work.origin.listener.accept(birth);
    }

    private static void closeExecutor(Object executor) {
        Birth birth = EXECUTORS.get(executor);
        String closer = Thread.currentThread().getName();
        // The collector shuts down an abandoned single-thread executor, which is not the application doing so.
        if (birth != null && !closer.equals("Finalizer") && !closer.equals("Common-Cleaner")) {
            birth.markShutDown();
        }
    }

    private static void handTask(Origin origin, Object task) {
        Work.Handoff known = HANDOFFS.get(task);
        if (known != null && known.origin() == origin) {
            return; // a pool passing it on to its queue
        }
        int handed = origin.tasksHanded.incrementAndGet();
        if (handed > HANDOFFS_PER_REQUEST) {
            return;
        }
        if (HANDOFFS.size() >= MAX_HANDOFFS) {
            DROPPED.addAndGet(HANDOFFS.size());
            HANDOFFS.clear();
        }
        HANDOFFS.put(task, new Work.Handoff(origin, task.getClass().getName(),
                handed <= HANDOFF_STACKS_PER_REQUEST ? new Throwable().getStackTrace() : NO_STACK));
    }

    /** An item from a queue may be a pooled connection as well as a task, so it never clears the origin. */
    private static void startTask(Work work, Object task, boolean surelyTask) {
        if (work.inRequest) {
            return;
        }
        work.serial++;
        // A pool takes a Runnable from its queue and then starts it, so that one must stay known until it starts.
        Work.Handoff handoff = surelyTask || !(task instanceof Runnable) ? HANDOFFS.remove(task) : HANDOFFS.get(task);
        if (handoff != null || surelyTask || task instanceof Runnable) {
            work.handoff = handoff;
            work.origin = handoff == null ? null : handoff.origin();
        }
    }
}
