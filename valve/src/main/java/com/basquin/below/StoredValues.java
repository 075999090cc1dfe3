package com.basquin.below;

import com.basquin.boundary.Work;
import com.basquin.trace.Comparisons;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a traced request looks up in its database, and what comes back, for the search to try. */
final class StoredValues {
    private static final int MAX_COLUMNS = 40;
    private static final Set<Integer> KEY_TYPES =
            Set.of(Types.CHAR, Types.VARCHAR, Types.NVARCHAR, Types.INTEGER, Types.BIGINT, Types.SMALLINT);
    private static final Pattern SECRET = Pattern.compile("(?i)pass|pwd|secret|token|salt|hash|digest|credential|sess"
            + "|auth(?!or)|key|sig|otp|totp|nonce|csrf|cookie|credit|card|cvv|cvc|iban|ssn|(?<![a-z])pin(?![a-z])");
    private static final Pattern COMPARED = Pattern.compile("(?i)(\\w+)[\"`)]*\\s*(?:=|like|in)\\s*(?:\\w*\\()?\\?");

    private StoredValues() { }

    static Hook hook() {
        return Methods.throwing(Queries.JDBC, "setString(ILjava/lang/String;")
                .onEntry(Hook.Operand.THIS, Hook.Operand.LAST_ARGUMENT, StoredValues::binding);
    }

    private static void binding(Object statement, Object value) {
        Comparisons trace = Comparisons.current();
        Work work = trace == null || value == null ? null : Work.current();
        if (work != null && work.activity() != null
                && work.bindings(work.activity()).get(statement) instanceof String shape) {
            work.offTheBooks(() -> {
                String columns = COMPARED.matcher(shape).results().map(found -> found.group(1))
                        .collect(Collectors.joining("\n"));
                if (shape.toLowerCase(Locale.ROOT).startsWith("select") && !columns.isEmpty()
                        && !SECRET.matcher(columns).find()) {
                    trace.lookedUp((String) value, columns);
                }
            });
        }
    }

    /** The result stands on a row. These columns may be read again, unlike streams. */
    static void read(Work work, Object resultSet) {
        Comparisons trace = Comparisons.current();
        if (trace == null || !trace.takesRow()) {
            return;
        }
        ResultSet result = (ResultSet) resultSet;
        work.offTheBooks(() -> {
            try {
                ResultSetMetaData columns = result.getMetaData();
                for (int column = 1; column <= Math.min(columns.getColumnCount(), MAX_COLUMNS); column++) {
                    String name = columns.getColumnName(column);
                    if (KEY_TYPES.contains(columns.getColumnType(column))
                            && !SECRET.matcher(name + " " + columns.getColumnLabel(column)).find()) {
                        trace.read(name, result.getString(column));
                    }
                }
            } catch (SQLException unreadable) {
                trace.end();
            }
        });
    }
}
