package libraries;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.hibernate.Session;

final class Listings {
    private static final String AUTHORS = "select id from Author";

    private final Database database;
    private final Supplier supplier;

    Listings(Database database, Supplier supplier) {
        this.database = database;
        this.supplier = supplier;
    }

    Map<String, PageServlet.Page> pages() {
        return Map.of("/lazy-rows", this::loadsLazily, "/query-per-row", this::queriesPerRow, "/call-per-row",
                this::callsPerRow, "/fetch-join", query -> countBooks("from Author a join fetch a.books"), "/batch",
                this::updatesInABatch, "/in-lists", this::fetchesInLists, "/look-ups", this::looksUpAFew,
                "/twenty-queries", this::runsTwenty, "/hibernate-count",
                query -> database.hibernate.getStatistics().getPrepareStatementCount());
    }

    private Object loadsLazily(String query) {
        return countBooks("from Author");
    }

    private int countBooks(String hql) {
        try (Session session = database.hibernate.openSession()) {
            int books = 0;
            for (Author author : session.createQuery(hql, Author.class).list()) {
                books += author.books.size(); // planted: /lazy-rows
            }
            return books;
        }
    }

    private Object queriesPerRow(String query) throws SQLException {
        int books = 0;
        for (String id : database.query(AUTHORS)) {
            String sql = "select title from Book where author_id = " + id + " and title <> 'a secret'";
            books += database.query(sql).size(); // planted: /query-per-row
        }
        return books;
    }

    private Object callsPerRow(String query) throws SQLException, IOException {
        int bytes = 0;
        for (String id : database.query(AUTHORS)) {
            try (InputStream in = URI.create(supplier.urlOf(id)).toURL().openStream()) { // planted: /call-per-row
                bytes += in.readAllBytes().length;
            }
        }
        return bytes;
    }

    private Object updatesInABatch(String query) throws SQLException {
        List<String> ids = database.query(AUTHORS);
        try (Connection connection = database.connect();
                PreparedStatement update = connection.prepareStatement("update Author set name = name where id = ?")) {
            for (String id : ids) {
                update.setString(1, id);
                update.addBatch();
            }
            return update.executeBatch().length;
        }
    }

    private Object fetchesInLists(String query) throws SQLException {
        List<String> ids = database.query("select id from Book");
        int titles = 0;
        for (int first = 0; first < ids.size(); first += 10) {
            titles += database.query("select title from Book where id in (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    ids.subList(first, first + 10).toArray()).size();
        }
        return titles;
    }

    private Object looksUpAFew(String query) throws SQLException {
        String sql = "select name from Author where id = ?";
        String page = database.query(AUTHORS + " where id < 7") + " " + database.query(sql, 1);
        page += database.query(sql, 2);
        page += database.query(sql, 3);
        page += database.query(sql, 5);
        return page + database.query(sql, 8);
    }

    private Object runsTwenty(String query) throws SQLException {
        int titles = 0;
        for (int id = 1; id <= 20; id++) {
            titles += database.query("select title from Book where id = ?", id).size();
        }
        return titles;
    }
}
