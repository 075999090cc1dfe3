package shop;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** The shop's tables, which are in memory and are filled when it starts. */
@WebListener
public final class Database implements ServletContextListener {
    private static volatile DataSource shop;
    private static volatile DataSource courier;

    static Connection open() throws SQLException {
        return shop.getConnection();
    }

    static Connection openCourier() throws SQLException {
        return courier.getConnection();
    }

    @Override
    public void contextInitialized(ServletContextEvent event) {
        try {
            shop = InitialContext.doLookup("java:comp/env/jdbc/shop");
            courier = InitialContext.doLookup("java:comp/env/jdbc/courier");
            try (Connection connection = openCourier()) {
                fill(connection);
            }
            // No customer should wait for the driver's classes to load.
            CatalogueServlet.reviewCounts(0, 1);
            Reviews.add(Product.ALL.get(0), "The paper takes ink well");
            Reviews.of(Product.ALL.get(0));
        } catch (NamingException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void fill(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    create table product (sku varchar primary key);
                    create table review (id identity primary key, sku varchar, text varchar, unique (sku, text));
                    create table delivery (country varchar primary key, days int);
                    insert into delivery values ('Ireland', 1), ('France', 3), ('Portugal', 4)""");
        }
        try (PreparedStatement insert = connection.prepareStatement("insert into product values (?)")) {
            for (Product product : Product.ALL) {
                insert.setString(1, product.sku());
                insert.execute();
            }
        }
    }
}
