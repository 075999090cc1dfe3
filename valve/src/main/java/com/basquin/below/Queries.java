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
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;

/** Statements and their rows, in whatever implements the interfaces of java.sql. */
final class Queries {
    /** Every driver, pool and proxy of theirs names it. */
    static final String JDBC = "java.sql.SQLException";

    private enum Sort { PREPARE, EXECUTE, BATCH, ROW }

    private Queries() { }

    static List<Hook> hooks() {
        List<Hook> hooks = new ArrayList<>();
        hooks.addAll(Methods.throwing(JDBC, "prepareStatement(Ljava/lang/String;", "prepareCall(Ljava/lang/String;",
                "createStatement").around(THIS, FIRST_ARGUMENT, Queries::preparing, Queries::ended));
        hooks.addAll(Methods.throwing(JDBC, "execute()", "execute(Ljava/lang/String;", "executeQuery()",
                "executeQuery(Ljava/lang/String;", "executeUpdate()", "executeUpdate(Ljava/lang/String;",
                "executeLargeUpdate").around(THIS, FIRST_ARGUMENT,
                        (subject, sql) -> begin(Sort.EXECUTE, JdbcRole.STATEMENT, subject, sql),
                        Queries::ended));
        hooks.addAll(Methods.throwing(JDBC, "executeBatch()", "executeLargeBatch()").around(THIS, NOTHING,
                (subject, unused) -> begin(Sort.BATCH, JdbcRole.STATEMENT, subject, null), Queries::ended));
        hooks.addAll(Methods.throwing(JDBC, "next()Z").around(THIS, NOTHING,
                (subject, unused) -> begin(Sort.ROW, JdbcRole.RESULT, subject, null), Queries::ended));
        hooks.add(StoredValues.hook());
        return hooks;
    }

    private static void preparing(Object connection, Object sql) {
        Work work = begin(Sort.PREPARE, JdbcRole.CONNECTION, connection, sql);
        Leases.use(work.origin, Resource.CONNECTION, connection);
    }

    private static Work begin(Sort sort, JdbcRole role, Object subject, Object sql) {
        Work work = Work.current();
        Outermost call = work.querying;
        // A pool may test a connection with a query of its own.
        if (call.enter(work.origin != null && !work.isInQueryOrPool() && role.isOf(subject) ? subject : null)) {
            call.sort = sort;
            call.detail = sql;
            call.startNs = sort == Sort.EXECUTE || sort == Sort.BATCH ? System.nanoTime() : 0;
        }
        return work;
    }

    private static void ended(Object outcome, Object unused) {
        Work work = Work.current();
        Outermost call = work.querying;
        Object subject = call.leave();
        Activity activity = subject == null ? null : work.activity();
        if (activity == null) {
            return;
        }
        long ns = call.startNs == 0 ? 0 : System.nanoTime() - call.startNs;
        Bindings bindings = work.bindings(activity);
        if (call.sort == Sort.ROW) {
            bindings.read(subject, Boolean.TRUE.equals(outcome), ns, !work.inRequest);
            if (Boolean.TRUE.equals(outcome)) {
                StoredValues.read(work, subject);
            }
        } else if (call.sort != Sort.PREPARE) {
            String shape = call.detail instanceof String sql ? SqlShapes.of(sql) : shapeOf(subject, bindings);
            Activity.Event event = activity.record(work,
                    call.sort == Sort.BATCH ? Activity.Type.BATCH : Activity.Type.QUERY, shape, call.startNs, ns, 0);
            if (call.sort == Sort.EXECUTE) {
                bindings.queried(event, JdbcRole.RESULT.isOf(outcome) ? outcome : null);
            }
        } else if (JdbcRole.STATEMENT.isOf(outcome) && call.detail instanceof String sql) {
            bindings.bind(outcome, SqlShapes.of(sql));
        }
    }

    private static String shapeOf(Object statement, Bindings bindings) {
        return bindings.get(statement) instanceof String shape ? shape
                : statement instanceof PreparedStatement ? "(a statement that was prepared earlier)" : "(a batch)";
    }
}
