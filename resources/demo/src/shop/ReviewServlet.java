package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.sql.SQLException;

/** The review form. Saved or refused, the answer is a redirect. */
@WebServlet("/review")
public final class ReviewServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        if (!exchange.requireLogin()) {
            return;
        }
        Product product = exchange.requireProduct().orElse(null);
        if (product != null) {
            String fields = exchange.tokenField() + Html.hidden("id", product.sku())
                    + "<label>Your opinion <textarea name=\"text\" rows=\"4\" required></textarea></label>";
            exchange.show("Review: " + product.name(), Html.form("review", fields, "Publish"));
        }
    }

    @Override
    protected void post(Exchange exchange) throws IOException, SQLException {
        if (!exchange.requireLogin() || !exchange.requireToken()) {
            return;
        }
        Product product = exchange.requireProduct().orElse(null);
        if (product == null) {
            return;
        }
        String text = exchange.text("text");
        if (text.isEmpty()) {
            exchange.redirect("/review?id=" + product.sku());
        } else if (Reviews.add(product, text)) {
            exchange.redirect("/item?id=" + product.sku());
        } else {
            exchange.redirect("/review/duplicate");
        }
    }
}
