package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Searches the catalogue, and turns to the wholesalers for a phrase that finds nothing. */
@WebServlet("/search")
public final class SearchServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        String query = exchange.text("q");
        String wanted = query.toLowerCase(Locale.ROOT);
        List<Product> found = Product.ALL.stream().filter(product -> product.mentions(wanted)).toList();
        String content = Html.products(found, Map.of());
        if (found.isEmpty()) {
            boolean orderable = wanted.contains(" ") && canBeOrdered(wanted);
            content = Html.notice(orderable ? "We don't stock that, but can order it." : "Nothing matches.");
        }
        exchange.show("Results for “" + query + "”", content);
    }

    private static boolean canBeOrdered(String phrase) throws IOException {
        boolean offered = false;
        for (Wholesaler wholesaler : Wholesaler.ALL) {
            // Fault: the customer waits while each wholesaler is asked in turn.
            offered |= Version.isFixed() ? wholesaler.lists(phrase) : WholesalerService.ask(wholesaler, phrase);
        }
        return offered;
    }
}
