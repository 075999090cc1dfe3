package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Map;

/** Shows the cart and adds to it. */
@WebServlet("/cart")
public final class CartServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        Customer customer = exchange.customer();
        Map<Product, Integer> cart = customer.cart();
        if (cart.isEmpty()) {
            exchange.show("Your cart", Html.notice("Your cart is empty."));
            return;
        }
        StringBuilder table = new StringBuilder("<table><tr><th>Item<th>Quantity<th>Price");
        cart.forEach((product, quantity) -> table.append("<tr><td>").append(Html.escape(product.name()))
                .append("<td>").append(quantity).append("<td>").append(Html.price(product.cents() * quantity)));
        table.append("<tr><th colspan=\"2\">Total<th>").append(Html.price(customer.cartCents())).append("</table>");
        exchange.show("Your cart", table + "<p><a href=\"checkout\">Check out</a></p>");
    }

    @Override
    protected void post(Exchange exchange) throws IOException {
        Product product = exchange.requireProduct().orElse(null);
        if (product != null) {
            exchange.customer().addToCart(product, Math.max(1, exchange.number("quantity", 1)));
            exchange.redirect("/cart");
        }
    }
}
