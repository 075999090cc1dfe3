package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.NOTHING;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Agent;
import com.basquin.boundary.Iteration;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** How long a request's own thread is parked, and what a thread that hangs is waiting for. */
public final class Waits {
    /** Only the thread of the iteration whose turn it is writes these. */
    private static Object blocker;
    private static long sinceNs;

    private Waits() { }

    static List<Hook> hooks() {
        Methods parks = Methods.of("java.util.concurrent.locks.LockSupport", "park", "parkNanos", "parkUntil");
        return List.of(parks.onEntry(FIRST_ARGUMENT, NOTHING, Waits::parking),
                parks.onReturn(NOTHING, NOTHING, Waits::unparked));
    }

    /** Any thread parks, even inside a ThreadLocal's set-up, so this asks for nothing of the thread's. */
    private static boolean isMeasured() {
        Iteration iteration = Agent.current();
        return iteration != null && iteration.thread() == Thread.currentThread();
    }

    private static void parking(Object argument, Object unused) {
        if (isMeasured()) {
            blocker = argument == null || argument instanceof Long ? LockSupport.getBlocker(Thread.currentThread())
                    : argument;
            sinceNs = System.nanoTime();
            Work.current().taking.startClock();
        }
    }

    private static void unparked(Object subject, Object unused) {
        Object awaited = isMeasured() ? blocker : null;
        if (awaited == null) {
            return;
        }
        blocker = null;
        Work work = Work.current();
        Activity activity = work.activity();
        if (activity != null && !work.isInQueryOrPool() && work.calling.subject() == null) {
            String type = awaited.getClass().getName();
            // A future or a latch stands for another thread's work, which is counted as that.
            Activity.Type sort = type.startsWith("java.util.concurrent.locks.") ? Activity.Type.WAIT
                    : Activity.Type.JOIN;
            activity.record(work, sort, nameOf(type), sinceNs, System.nanoTime() - sinceNs, 0);
        }
    }

    /** "a ReentrantLock" for java.util.concurrent.locks.ReentrantLock$NonfairSync. */
    public static String nameOf(String blockerClass) {
        int nested = blockerClass.indexOf('$');
        return blockerClass.endsWith("$ConditionObject") ? "a condition, such as a queue's"
                : "a " + blockerClass.substring(blockerClass.lastIndexOf('.') + 1,
                        nested < 0 ? blockerClass.length() : nested);
    }

    /** "a JDBC connection from com.zaxxer.hikari.HikariDataSource", for the pool that the thread is taking from. */
    public static String nameOfPool(Work work, Object pool) {
        return Pools.describe(work.taking.sort instanceof Resource resource ? resource : Resource.CONNECTION, pool);
    }

    /** "the database at db:5432" or "api:443", while the thread is in a call; else null. Any thread may ask. */
    public static String dependencyOf(Work work) {
        Object remote = work.calling.subject();
        String what = work.querying.subject() == null ? "" : "the database at ";
        return remote == null ? null : what + Calls.destinationOf(remote, work.calling);
    }

    /** The lock is what the JVM says that it waits for; it and the work may be null. Null if it is not waiting. */
    public static String describe(Thread thread, Work work, String lock) {
        Object pool = work == null ? null : work.taking.subject();
        Object remote = work == null ? null : work.calling.subject();
        Thread.State state = thread.getState();
        Object parkedOn = LockSupport.getBlocker(thread);
        String limit = state == Thread.State.TIMED_WAITING ? ", with a time limit" : ", with no time limit";
        String inQuery = work != null && work.querying.subject() != null ? "the database, on " : "";
        if (remote != null) {
            return (inQuery.isEmpty() ? "an answer from " : "the database at ")
                    + Calls.destinationOf(remote, work.calling)
                    + (remote instanceof Socket socket ? limitOf(socket) : limit);
        }
        if (state == Thread.State.RUNNABLE) {
            return null;
        }
        return (pool != null ? nameOfPool(work, pool)
                : lock != null ? inQuery + lock
                : parkedOn != null ? inQuery + nameOf(parkedOn.getClass().getName()) : "the end of a sleep or a wait")
                + limit;
    }

    private static String limitOf(Socket socket) {
        try {
            return !socket.isConnected() ? ", which it has not yet reached"
                    : socket.getSoTimeout() == 0 ? ", with no time limit"
                    : ", with a time limit of " + socket.getSoTimeout() + " ms on each read";
        } catch (SocketException closed) {
            return "";
        }
    }
}
