package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;

/** The products, a page at a time. */
@WebServlet({"", "/catalogue"})
public final class CatalogueServlet extends ShopServlet {
    private static final int PAGE_SIZE = 6;
    private static final int PAGES = (Product.ALL.size() + PAGE_SIZE - 1) / PAGE_SIZE;

    @Override
    protected void get(Exchange exchange) throws IOException {
        int page = Math.min(exchange.number("page", 1), PAGES);
        if (Version.isFixed()) {
            page = Math.max(page, 1);
        }
        StringBuilder links = new StringBuilder("<p>Page");
        for (int each = 1; each <= PAGES; each++) {
            links.append(each == page ? " <b>" + each + "</b>"
                    : " <a href=\"catalogue?page=" + each + "\">" + each + "</a>");
        }
        exchange.show("Goods for the desk", Html.products(productsOn(page)) + links + "</p>");
    }

    private static List<Product> productsOn(int page) {
        int first = (page - 1) * PAGE_SIZE;
        // Fault: a page number below 1 throws.
        return Product.ALL.subList(first, Math.min(first + PAGE_SIZE, Product.ALL.size()));
    }
}
