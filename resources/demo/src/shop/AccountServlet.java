package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** The customer's latest orders; posting here logs out. */
@WebServlet("/account")
public final class AccountServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        if (!exchange.requireLogin()) {
            return;
        }
        List<String> orders = exchange.customer().orders();
        String list = orders.isEmpty() ? "<p>None yet.</p>"
                : orders.stream().map(Html::notice).collect(Collectors.joining());
        exchange.show("Your account",
                "<h2>Latest orders</h2>" + list + Html.form("account", exchange.tokenField(), "Log out"));
    }

    @Override
    protected void post(Exchange exchange) throws IOException {
        if (exchange.requireToken()) {
            exchange.request().getSession().invalidate();
            exchange.redirect("/catalogue");
        }
    }
}
