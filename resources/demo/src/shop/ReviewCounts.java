package shop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** How many reviews each product on a page of the catalogue has. */
public final class ReviewCounts {
    private static final String PAGE = "select sku from product order by sku limit ? offset ?";
    private static final String COUNT = "select count(*) from review where sku = ?";

    private ReviewCounts() {
    }

    public static Map<String, Integer> bySku(Connection connection, int first, int size) throws SQLException {
        Map<String, Integer> counts = new HashMap<>();
        try (PreparedStatement count = connection.prepareStatement(COUNT);
                PreparedStatement page = connection.prepareStatement(PAGE)) {
            page.setInt(1, size);
            page.setInt(2, first);
            ResultSet products = page.executeQuery();
            while (products.next()) {
                // Fault: each product costs a query of its own.
                count.setString(1, products.getString(1));
                ResultSet reviews = count.executeQuery();
                reviews.next();
                counts.put(products.getString(1), reviews.getInt(1));
            }
        }
        return counts;
    }
}
