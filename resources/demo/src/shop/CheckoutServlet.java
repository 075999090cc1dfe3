package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;

/** Turns the cart into an order. Placed or refused, the answer is a redirect. */
@WebServlet("/checkout")
public final class CheckoutServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        if (exchange.requireLogin()) {
            String fields = exchange.tokenField() + "<label>Deliver to <input name=\"address\" required></label>";
            exchange.show("Check out", "<p>To pay: <b>" + Html.price(exchange.customer().cartCents()) + "</b></p>"
                    + Html.form("checkout", fields, "Place the order"));
        }
    }

    @Override
    protected void post(Exchange exchange) throws IOException {
        if (!exchange.requireLogin() || !exchange.requireToken()) {
            return;
        }
        String address = exchange.text("address");
        if (address.isEmpty()) {
            exchange.redirect("/checkout");
        } else {
            exchange.redirect(exchange.customer().placeOrder(address) ? "/checkout/done" : "/cart");
        }
    }
}
