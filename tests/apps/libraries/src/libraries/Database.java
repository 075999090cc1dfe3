package libraries;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.tomcat.dbcp.dbcp2.BasicDataSource;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;

/** One H2 database, behind three pools and Hibernate. */
final class Database {
    static final String URL = "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1";
    static final int AUTHORS = 12;

    final HikariDataSource hikari = new HikariDataSource();
    final BasicDataSource dbcp = new BasicDataSource();
    final org.apache.tomcat.jdbc.pool.DataSource tomcat = new org.apache.tomcat.jdbc.pool.DataSource();
    final SessionFactory hibernate;

    Database() throws SQLException {
        hikari.setDriverClassName("org.h2.Driver");
        hikari.setJdbcUrl(URL);
        hikari.setMinimumIdle(1);
        dbcp.setDriver(new org.h2.Driver());
        dbcp.setUrl(URL);
        tomcat.setDriverClassName("org.h2.Driver");
        tomcat.setUrl(URL);
        tomcat.setMaxActive(10);
        Configuration configuration = new Configuration().addAnnotatedClass(Author.class).addAnnotatedClass(Book.class)
                .setProperty("hibernate.hbm2ddl.auto", "create").setProperty("hibernate.generate_statistics", "true");
        configuration.getProperties().put("hibernate.connection.datasource", hikari);
        hibernate = configuration.buildSessionFactory();
        try (Connection connection = connect(); Statement statement = connection.createStatement()) {
            statement.execute("insert into Author(id, name) select x, 'Author ' || x from system_range(1, " + AUTHORS
                    + ")");
            statement.execute("insert into Book(id, title, author_id) select x, 'Book ' || x, mod(x, " + AUTHORS
                    + ") + 1 from system_range(1, 120)");
            statement.execute("create table Visit(name varchar(9000))");
        }
    }

    Connection connect() throws SQLException {
        return hikari.getConnection();
    }

    /** The first column of each row. */
    List<String> query(String sql, Object... values) throws SQLException {
        try (Connection connection = connect(); PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            List<String> column = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    column.add(rows.getString(1));
                }
            }
            return column;
        }
    }
}
