package libraries;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

final class Caches {
    private static final int FEW = 1500;

    private final Database database;
    private final List<Visit> visits = new LinkedList<>();
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final Cache<String, Object> unbounded = Caffeine.newBuilder().build();
    private final Cache<String, Object> bounded = Caffeine.newBuilder().maximumSize(2_000_000).build();
    private final Map<String, Object> few = new ConcurrentHashMap<>();

    /** With its node, 48 bytes. */
    private record Visit(long at) { }

    Caches(Database database) {
        this.database = database;
    }

    Map<String, PageServlet.Page> pages() {
        return Map.of("/small-leak", this::remembersVisit, "/metric-tags", this::tagsWithQuery, "/unbounded-cache",
                this::cachesAll, "/bounded-cache", key -> bounded.get(key, unused -> new long[16]).hashCode(),
                "/small-cache", key -> few.size() < FEW ? few.put(key, new long[16]) : "full", "/stored-rows",
                this::storesRow);
    }

    private synchronized Object remembersVisit(String query) {
        return visits.add(new Visit(System.nanoTime())); // planted: /small-leak
    }

    private Object tagsWithQuery(String query) {
        meters.counter("searches", "query", query).increment(); // planted: /metric-tags
        return "counted";
    }

    private Object cachesAll(String key) {
        return unbounded.get(key, unused -> new long[16]).hashCode(); // planted: /unbounded-cache
    }

    private Object storesRow(String name) throws SQLException {
        try (Connection connection = database.connect();
                PreparedStatement insert = connection.prepareStatement("insert into Visit values (?)")) {
            insert.setString(1, name);
            return insert.executeUpdate();
        }
    }
}
