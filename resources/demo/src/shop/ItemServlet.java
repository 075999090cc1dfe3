package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One product, with its reviews. */
@WebServlet("/item")
public final class ItemServlet extends ShopServlet {
    private final Map<Product, Integer> views = Version.isFixed() ? new ConcurrentHashMap<>() : new HashMap<>();

    @Override
    protected void get(Exchange exchange) throws IOException, SQLException {
        Product product = exchange.requireProduct().orElse(null);
        if (product == null) {
            return;
        }
        // Fault: every request's thread writes to one HashMap, with no lock.
        int viewed = views.merge(product, 1, Integer::sum);
        String id = Html.hidden("id", product.sku());
        String quantity = "<label>Quantity <input type=\"number\" name=\"quantity\" value=\"1\" min=\"1\"></label>";
        StringBuilder content = new StringBuilder()
                .append("<p>").append(Html.escape(product.description())).append(" <b>")
                .append(Html.price(product.cents())).append("</b> Views: ").append(viewed).append("</p>")
                .append(Html.form("cart", id + quantity, "Add to cart"))
                .append(Html.form("stock-alert", id, "Tell me when stock runs low"))
                .append("<h2>Reviews</h2><p><a href=\"review?id=").append(product.sku()).append("\">Write one</a></p>");
        for (String review : Reviews.of(product)) {
            content.append("<blockquote>").append(Html.escape(review)).append("</blockquote>");
        }
        exchange.show(product.name(), content.toString());
    }
}
