package com.basquin.boundary;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.NOTHING;
import static com.basquin.weave.Hook.Operand.OUTCOME;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.util.ArrayList;
import java.util.List;

/** The methods of the JDK and of Tomcat's request that report to {@link Provenance}. */
final class JdkHooks {
    private static final String CONCURRENT = "java.util.concurrent.";

    /** Each is its hooks' listener. */
    enum Event implements Hook.Listener {
        THREAD_STARTING, EXECUTOR_CREATED, EXECUTOR_CLOSED, TASK_HANDED, TASK_STARTING, TASK_ENDED, ITEM_TAKEN,
        OPENED, PARAMETER_READ, HEADER_READ, PER_TASK_EXECUTOR_CREATED, PER_TASK_THREAD_STARTING, EXCEPTION_CREATED,
        EXCEPTION_READ;

        @Override
        public void accept(Object subject, Object detail) {
            Provenance.hear(subject, this);
        }
    }

    private JdkHooks() { }

    static List<Hook> all() {
        List<Hook> hooks = new ArrayList<>(List.of(
                Methods.of("java.lang.Thread", "start0()V").beforeCall(NOTHING, Event.THREAD_STARTING),
                self(Event.TASK_ENDED, "java.lang.Thread", "exit"),
                self(Event.THREAD_STARTING, "java.lang.VirtualThread", "start(Ljdk/internal/vm/ThreadContainer;)V"),
                argument(Event.TASK_HANDED, CONCURRENT + "ThreadPoolExecutor", "execute"),
                argument(Event.TASK_HANDED, CONCURRENT + "ScheduledThreadPoolExecutor", "delayedExecute"),
                argument(Event.TASK_HANDED, "java.util.Timer", "sched"),
                created(Event.TASK_HANDED, CONCURRENT + "ForkJoinTask"),
                self(Event.TASK_STARTING, CONCURRENT + "ForkJoinTask", "doExec"),
                Methods.of(CONCURRENT + "ThreadPoolExecutor", "run()V").beforeCall(NOTHING, Event.TASK_STARTING),
                Methods.of(CONCURRENT + "ThreadPoolExecutor", "afterExecute").beforeCall(NOTHING, Event.TASK_ENDED),
                Methods.of("java.util.TimerThread", "run()V").beforeCall(NOTHING, Event.TASK_STARTING),
                created(Event.PER_TASK_EXECUTOR_CREATED, CONCURRENT + "ThreadPerTaskExecutor"),
                self(Event.PER_TASK_THREAD_STARTING, CONCURRENT + "ThreadPerTaskExecutor",
                        "start(Ljava/lang/Thread;)V"),
                closed(CONCURRENT + "ThreadPerTaskExecutor"),
                created(Event.EXCEPTION_CREATED, "java.lang.Throwable"),
                self(Event.EXCEPTION_READ, "java.lang.Throwable", "getMessage", "getCause", "getOurStackTrace"),
                created(Event.OPENED, "java.io.FileDescriptor"),
                created(Event.OPENED, "java.lang.ClassLoader")));
        for (String type : List.of(CONCURRENT + "ThreadPoolExecutor", CONCURRENT + "ForkJoinPool", "java.util.Timer")) {
            hooks.add(created(Event.EXECUTOR_CREATED, type));
            hooks.add(closed(type));
        }
        for (String queue : List.of("LinkedBlockingQueue", "LinkedBlockingDeque", "ArrayBlockingQueue")) {
            hooks.add(argument(Event.TASK_HANDED, CONCURRENT + queue, "put", "offer"));
            hooks.add(Methods.of(CONCURRENT + queue, "take", "poll").onReturn(OUTCOME, NOTHING, Event.ITEM_TAKEN));
        }
        for (String request : List.of("org.apache.catalina.connector.RequestFacade",
                "org.apache.catalina.core.ApplicationHttpRequest")) {
            hooks.add(argument(Event.PARAMETER_READ, request, "getParameter", "getParameterValues"));
            hooks.add(argument(Event.HEADER_READ, request, "getHeader", "getHeaders", "getIntHeader", "getDateHeader"));
        }
        return hooks;
    }

    private static Hook self(Event event, String type, String... methods) {
        return Methods.of(type, methods).onEntry(THIS, NOTHING, event);
    }

    private static Hook argument(Event event, String type, String... methods) {
        return Methods.of(type, methods).onEntry(FIRST_ARGUMENT, NOTHING, event);
    }

    private static Hook created(Event event, String type) {
        return Methods.of(type, "<init>").onReturn(THIS, NOTHING, event);
    }

    private static Hook closed(String type) {
        return self(Event.EXECUTOR_CLOSED, type, "shutdown", "shutdownNow", "close", "cancel");
    }
}
