package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The products, a page at a time. */
@WebServlet({"", "/catalogue"})
public final class CatalogueServlet extends ShopServlet {
    private static final int PAGE_SIZE = 6;
    private static final int PAGES = (Product.ALL.size() + PAGE_SIZE - 1) / PAGE_SIZE;

    @Override
    protected void get(Exchange exchange) throws IOException, SQLException {
        int page = Math.min(exchange.number("page", 1), PAGES);
        if (Version.isFixed()) {
            page = Math.max(page, 1);
        }
        StringBuilder links = new StringBuilder("<p>Page");
        for (int each = 1; each <= PAGES; each++) {
            links.append(each == page ? " <b>" + each + "</b>"
                    : " <a href=\"catalogue?page=" + each + "\">" + each + "</a>");
        }
        String products = Html.products(productsOn(page), reviewCounts((page - 1) * PAGE_SIZE, PAGE_SIZE));
        exchange.show("Goods for the desk", products + links + "</p>");
    }

    static Map<String, Integer> reviewCounts(int first, int size) throws SQLException {
        try (Connection connection = Database.open()) {
            return Version.isFixed() ? shop.fixed.ReviewCounts.bySku(connection, first, size)
                    : ReviewCounts.bySku(connection, first, size);
        }
    }

    private static List<Product> productsOn(int page) {
        int first = (page - 1) * PAGE_SIZE;
        // Fault: a page number below 1 throws.
        return Product.ALL.subList(first, Math.min(first + PAGE_SIZE, Product.ALL.size()));
    }
}
