package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.NOTHING;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Bindings;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Outermost;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Statements and their rows, in whatever implements the interfaces of java.sql. Only the outermost call is asked what
 * it implements, and at a place of its own: where one class passes, the compiler needs no search of its interfaces.
 */
final class Queries {
    /** Every driver, pool and proxy of theirs names it. */
    static final String JDBC = "java.sql.SQLException";

    private Queries() { }

    static List<Hook> hooks() {
        List<Hook> hooks = new ArrayList<>();
        hooks.addAll(Methods.throwing(JDBC, "prepareStatement(Ljava/lang/String;", "prepareCall(Ljava/lang/String;",
                "createStatement").around(THIS, FIRST_ARGUMENT, Queries::preparing, Queries::prepared));
        hooks.addAll(Methods.throwing(JDBC, "execute()", "execute(Ljava/lang/String;", "executeQuery()",
                "executeQuery(Ljava/lang/String;", "executeUpdate()", "executeUpdate(Ljava/lang/String;",
                "executeLargeUpdate").around(THIS, FIRST_ARGUMENT, Queries::executing,
                        (outcome, unused) -> executed(Activity.Type.QUERY, outcome)));
        hooks.addAll(Methods.throwing(JDBC, "executeBatch()", "executeLargeBatch()").around(THIS, NOTHING,
                Queries::executing, (outcome, unused) -> executed(Activity.Type.BATCH, outcome)));
        hooks.addAll(Methods.throwing(JDBC, "next()Z").around(THIS, NOTHING, Queries::moving, Queries::moved));
        hooks.add(StoredValues.hook());
        return hooks;
    }

    /** A pool may test a connection with a query of its own. */
    private static boolean isOutermost(Work work) {
        return !work.isInQueryOrPool() && work.origin != null;
    }

    private static void preparing(Object connection, Object sql) {
        Work work = Work.current();
        if (work.querying.enter(isOutermost(work) && connection instanceof Connection ? connection : null)) {
            work.querying.detail = sql;
        }
        Leases.use(work.origin, Resource.CONNECTION, connection);
    }

    private static void prepared(Object outcome, Object unused) {
        Work work = Work.current();
        Activity activity = work.querying.leave() == null ? null : work.activity();
        if (activity != null && outcome instanceof Statement && work.querying.detail instanceof String sql) {
            work.bindings(activity).bind(outcome, SqlShapes.of(sql));
        }
    }

    private static void executing(Object statement, Object sql) {
        Work work = Work.current();
        Outermost call = work.querying;
        if (call.enter(isOutermost(work) && statement instanceof Statement ? statement : null)) {
            call.detail = sql;
            call.startNs = System.nanoTime();
        }
    }

    private static void executed(Activity.Type type, Object outcome) {
        Work work = Work.current();
        Object statement = work.querying.leave();
        if (statement != null) {
            record(work, type, statement, outcome);
        }
    }

    private static void record(Work work, Activity.Type type, Object statement, Object outcome) {
        Activity activity = work.activity();
        if (activity == null) {
            return;
        }
        Outermost call = work.querying;
        long ns = System.nanoTime() - call.startNs;
        Bindings bindings = work.bindings(activity);
        String shape = call.detail instanceof String sql ? SqlShapes.of(sql) : shapeOf(statement, bindings);
        Activity.Event event = activity.record(work, type, shape, call.startNs, ns, 0);
        if (type == Activity.Type.QUERY) {
            bindings.queried(event, outcome instanceof ResultSet ? outcome : null);
        }
    }

    private static void moving(Object result, Object unused) {
        Work work = Work.current();
        if (work.querying.enter(isOutermost(work) && result instanceof ResultSet ? result : null)) {
            work.querying.startNs = 0; // it is timed only if it goes to the network
        }
    }

    private static void moved(Object hadRow, Object unused) {
        Work work = Work.current();
        Object result = work.querying.leave();
        if (result != null) {
            countRow(work, result, hadRow == Boolean.TRUE);
        }
    }

    private static void countRow(Work work, Object result, boolean hadRow) {
        Activity activity = work.activity();
        if (activity == null) {
            return;
        }
        long startNs = work.querying.startNs;
        work.bindings(activity).read(result, hadRow, startNs == 0 ? 0 : System.nanoTime() - startNs, !work.inRequest);
        if (hadRow) {
            StoredValues.read(work, result);
        }
    }

    private static String shapeOf(Object statement, Bindings bindings) {
        return bindings.get(statement) instanceof String shape ? shape
                : statement instanceof PreparedStatement ? "(a statement that was prepared earlier)" : "(a batch)";
    }
}
