package shop.fixed;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** How many reviews each product on a page of the catalogue has. */
public final class ReviewCounts {
    private static final String PAGE = "select p.sku, count(r.id) from product p left join review r on r.sku = p.sku"
            + " group by p.sku order by p.sku limit ? offset ?";

    private ReviewCounts() {
    }

    public static Map<String, Integer> bySku(Connection connection, int first, int size) throws SQLException {
        Map<String, Integer> counts = new HashMap<>();
        try (PreparedStatement page = connection.prepareStatement(PAGE)) {
            page.setInt(1, size);
            page.setInt(2, first);
            ResultSet products = page.executeQuery();
            while (products.next()) {
                counts.put(products.getString(1), products.getInt(2));
            }
        }
        return counts;
    }
}
