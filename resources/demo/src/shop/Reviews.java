package shop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The latest twenty reviews of each product. */
final class Reviews {
    private static final String LATEST = "select text from review where sku = ? order by id desc";
    private static final String ADD = """
            merge into review r using (values (cast(? as varchar), cast(? as varchar))) n (sku, text)
            on r.sku = n.sku and r.text = n.text when not matched then insert (sku, text) values (n.sku, n.text)""";
    private static final String TRIM =
            "delete from review where id in (select id from review where sku = ? order by id desc offset 20 rows)";

    private Reviews() {
    }

    static List<String> of(Product product) throws SQLException {
        try (Connection connection = Database.open(); PreparedStatement latest = connection.prepareStatement(LATEST)) {
            latest.setString(1, product.sku());
            List<String> texts = new ArrayList<>();
            ResultSet rows = latest.executeQuery();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }

    /** Returns false for a duplicate. */
    static boolean add(Product product, String text) throws SQLException {
        synchronized (product) {
            try (Connection connection = Database.open(); PreparedStatement add = connection.prepareStatement(ADD);
                    PreparedStatement trim = connection.prepareStatement(TRIM)) {
                add.setString(1, product.sku());
                add.setString(2, text);
                boolean added = add.executeUpdate() > 0;
                trim.setString(1, product.sku());
                trim.execute();
                return added;
            }
        }
    }
}
