package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;

/** The pages that a form leads to. */
@WebServlet({"/checkout/done", "/review/duplicate", "/expired"})
public final class OutcomeServlet extends ShopServlet {
    @Override
    protected void get(Exchange exchange) throws IOException {
        switch (exchange.path()) {
            case "/checkout/done" -> exchange.show("Thank you", Html.notice("Your order is on its way."));
            case "/review/duplicate" -> exchange.show("Not published", Html.notice("We already have that review."));
            default -> exchange.show("Not saved", Html.notice("The form had expired. Go back and reload it."));
        }
    }
}
