package libraries;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

final class Connections {
    private static final int SPARES = 6;

    private final Database database;
    private final ScheduledExecutorService closer = Executors.newSingleThreadScheduledExecutor();
    private final List<Connection> spares = new ArrayList<>();
    private Connection reporting;

    Connections(Database database) {
        this.database = database;
    }

    Map<String, PageServlet.Page> pages() {
        return Map.of("/hikari-leak", this::closesOnlyOnSuccess, "/dbcp-leak", this::returnsEarly,
                "/tomcat-pool-leak", this::closesOnlyTheStatement, "/closed-connections", this::closesAll,
                "/late-release", this::closesLater, "/pool-warm-up", this::warmsUp, "/lazy-once", this::connectsOnce);
    }

    private Object closesOnlyOnSuccess(String query) throws SQLException {
        Connection connection = database.connect(); // planted: /hikari-leak
        boolean found = exists(connection, Long.parseLong(query.equals("beta") ? query : "1"));
        connection.close();
        return found;
    }

    private Object returnsEarly(String query) throws SQLException {
        Connection connection = database.dbcp.getConnection(); // planted: /dbcp-leak
        if (!exists(connection, query.length())) {
            return "none";
        }
        connection.close();
        return "one";
    }

    private Object closesOnlyTheStatement(String query) throws SQLException {
        try (PreparedStatement statement = database.tomcat.getConnection() // planted: /tomcat-pool-leak
                .prepareStatement("select 1")) {
            return statement.execute();
        }
    }

    private Object closesAll(String query) throws SQLException {
        for (DataSource pool : List.of(database.hikari, database.dbcp, database.tomcat)) {
            try (Connection connection = pool.getConnection()) {
                exists(connection, query.length());
            }
        }
        return "done";
    }

    private Object closesLater(String query) throws SQLException {
        Connection connection = database.connect();
        closer.schedule(() -> {
            try (connection) {
                return exists(connection, 1);
            }
        }, 30, TimeUnit.MILLISECONDS);
        return "begun";
    }

    private synchronized Object warmsUp(String query) throws SQLException {
        if (spares.size() < SPARES) {
            spares.add(new org.h2.Driver().connect(Database.URL, null));
        }
        return spares.size();
    }

    private synchronized Object connectsOnce(String query) throws SQLException {
        reporting = reporting == null ? database.connect() : reporting;
        return reporting.getAutoCommit();
    }

    private static boolean exists(Connection connection, long author) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("select name from Author where id = ?")) {
            statement.setLong(1, author);
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next();
            }
        }
    }
}
