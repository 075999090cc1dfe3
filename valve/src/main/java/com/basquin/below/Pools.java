package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.NOTHING;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Outermost;
import com.basquin.boundary.Permits;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.sql.Connection;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** What a request may have to wait for, and must give back: JDBC and HTTP connections, and semaphores' permits. */
final class Pools {
    /** Quicker than this, it did not wait. */
    private static final long LEAST_WAIT_NS = 500_000;
    private static final String HTTP_4 = "org.apache.http.impl.conn.PoolingHttpClientConnectionManager";
    private static final String HTTP_5 = "org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager";
    private static final String SEMAPHORE = "java.util.concurrent.Semaphore";

    private enum Source { POOL, UNPOOLED, NONE }

    private static final ClassValue<Source> SOURCES = new ClassValue<>() {
        private final Pattern pool = Pattern.compile("(?i)(?<!un)pool|hikari|dbcp|druid|agroal");
        /** Spring's handles stand for a connection that is taken later, and closed with the transaction. */
        private final Pattern placeholder = Pattern.compile("(TransactionAware|LazyConnection)DataSourceProxy");

        @Override
        protected Source computeValue(Class<?> type) {
            boolean gives = DataSource.class.isAssignableFrom(type) || Driver.class.isAssignableFrom(type);
            return !gives || placeholder.matcher(type.getName()).find() ? Source.NONE
                    : pool.matcher(type.getName()).find() ? Source.POOL : Source.UNPOOLED;
        }
    };

    private Pools() { }

    static List<Hook> hooks() {
        Hook.Listener giveBack = (handle, unused) -> Leases.giveBack(Resource.HTTP_CONNECTION, handle);
        Hook.Listener closePool = (pool, unused) -> Leases.closePool(pool);
        Hook.Listener lease = (pool, unused) -> begin(Resource.HTTP_CONNECTION, pool, null);
        List<Hook> hooks = new ArrayList<>(List.of(
                Methods.near(Queries.JDBC, "close()V", "abort(Ljava/util/concurrent/Executor;")
                        .onEntry(THIS, NOTHING, (handle, unused) -> Work.current().connections.close(handle)),
                Methods.of(HTTP_4, "releaseConnection").onEntry(FIRST_ARGUMENT, NOTHING, giveBack),
                Methods.of(HTTP_4, "shutdown").onEntry(THIS, NOTHING, closePool),
                Methods.of(HTTP_5, "release").onEntry(FIRST_ARGUMENT, NOTHING, giveBack),
                Methods.of(HTTP_5, "close").onEntry(THIS, NOTHING, closePool),
                Methods.of(SEMAPHORE, "release").onEntry(THIS, FIRST_ARGUMENT,
                        (semaphore, count) -> Permits.released((Semaphore) semaphore, permitsIn(count)))));
        hooks.addAll(Methods.throwing(Queries.JDBC, "getConnection()", "getConnection(Ljava/lang/String;Ljava",
                "connect(Ljava/lang/String;Ljava/util/Properties;").around(THIS, NOTHING, Pools::connecting,
                        Pools::ended));
        hooks.addAll(Methods.of(HTTP_4, "leaseConnection").around(THIS, NOTHING, lease, Pools::ended));
        hooks.addAll(Methods.of(HTTP_5 + "$", "get(Lorg/apache/hc/core5/util/Timeout;)")
                .around(Hook.Operand.field("this$0"), NOTHING, lease, Pools::ended));
        hooks.addAll(Methods.of(SEMAPHORE, "acquire", "acquireUninterruptibly", "tryAcquire").around(THIS,
                FIRST_ARGUMENT, (semaphore, count) -> begin(Resource.PERMIT, semaphore, count), Pools::ended));
        return hooks;
    }

    private static int permitsIn(Object argument) {
        return argument instanceof Integer count ? count : 1;
    }

    /** The detail of the call is its source's sort. */
    private static void connecting(Object source, Object unused) {
        Outermost call = Work.current().taking;
        boolean isSettled = call.subject() != null && call.detail != Source.UNPOOLED;
        Source sort = isSettled ? Source.NONE : SOURCES.get(source.getClass());
        // The pool that can run dry may lie behind a router or a wrapper.
        if (sort == Source.POOL && call.subject() != null) {
            call.passOnTo(source);
            call.detail = sort;
        }
        begin(Resource.CONNECTION, sort == Source.NONE ? null : source, sort);
    }

    private static void begin(Resource resource, Object pool, Object detail) {
        Work work = Work.current();
        Outermost call = work.taking;
        boolean counts = work.origin != null && (resource == Resource.CONNECTION || work.querying.subject() == null);
        if (call.enter(counts ? pool : null)) {
            call.sort = resource;
            call.detail = detail;
            call.startNs = work.inRequest ? 0 : System.nanoTime(); // a request's first park starts its clock
        }
    }

    private static void ended(Object outcome, Object unused) {
        Work work = Work.current();
        Object pool = work.taking.leave();
        if (pool != null) {
            took(work, pool, outcome);
        }
    }

    private static void took(Work work, Object pool, Object outcome) {
        Outermost call = work.taking;
        Resource resource = (Resource) call.sort;
        Activity activity = work.activity();
        long ns = activity == null || call.startNs == 0 ? 0 : System.nanoTime() - call.startNs;
        if (ns >= LEAST_WAIT_NS && work.querying.subject() == null) {
            activity.record(work, Activity.Type.WAIT, describe(resource, pool), call.startNs, ns, 0);
        }
        if (outcome instanceof Throwable || Boolean.FALSE.equals(outcome)) {
            Leases.wentWithout(work.origin, pool, work.isAlone());
        } else if (resource == Resource.PERMIT) {
            Permits.acquired(work, (Semaphore) pool, permitsIn(call.detail));
        } else if (outcome instanceof Connection) {
            work.connections.take(work, outcome, call.detail == Source.POOL ? pool : null);
        } else if (outcome != null) {
            Leases.take(work, resource, outcome, pool);
        }
    }

    static String describe(Resource resource, Object pool) {
        return (resource == Resource.HTTP_CONNECTION ? "an " : "a ") + resource.noun + " from "
                + pool.getClass().getName();
    }
}
