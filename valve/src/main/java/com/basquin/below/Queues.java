package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Origin;
import com.basquin.boundary.VirtualThreads;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

/** Where requests add to the JDK's queues that can grow without a bound, which executors use too. */
final class Queues {
    private Queues() { }

    static List<Hook> hooks() {
        return Stream.of(of("LinkedBlockingQueue", "put", "offer"), of("PriorityBlockingQueue", "offer"),
                        of("LinkedBlockingDeque", "putFirst", "putLast", "offerFirst", "offerLast"),
                        of("LinkedTransferQueue", "put", "offer", "add"), of("ConcurrentLinkedQueue", "offer"),
                        of("ConcurrentLinkedDeque", "linkFirst", "linkLast"), of("ForkJoinPool", "execute", "submit"),
                        of("ScheduledThreadPoolExecutor$DelayedWorkQueue", "offer(Ljava/lang/Runnable;)"))
                .map(methods -> methods.onEntry(THIS, FIRST_ARGUMENT, Queues::adding)).toList();
    }

    private static Methods of(String type, String... methods) {
        return Methods.of("java.util.concurrent." + type, methods);
    }

    private static void adding(Object queue, Object item) {
        if (VirtualThreads.isCarrier(Thread.currentThread()) || isTheServersOwn(queue)) {
            return;
        }
        Work work = Work.current();
        Origin origin = work.origin;
        if (origin != null && origin.backlogs != null && !work.isInQueryOrPool()) {
            origin.backlogs.adding(work, origin, queue, item);
        }
    }

    /** Tomcat's queue of connections, the scheduler of virtual threads, and the inside of a SynchronousQueue. */
    private static boolean isTheServersOwn(Object queue) {
        String type = (queue instanceof ForkJoinPool pool ? pool.getFactory() : queue).getClass().getName();
        return type.startsWith("org.apache.tomcat.") || type.startsWith("java.lang.VirtualThread")
                || type.startsWith("java.util.concurrent.SynchronousQueue");
    }
}
