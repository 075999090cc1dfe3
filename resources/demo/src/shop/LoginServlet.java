package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;

/** Logs in the one account, whose password is no secret. */
@WebServlet("/login")
public final class LoginServlet extends ShopServlet {
    private static final String USER = "demo";
    private static final String PASSWORD = "demo-password";

    @Override
    protected void get(Exchange exchange) throws IOException {
        String hint = exchange.has("error") ? "That is not the right name and password."
                : "Log in as " + USER + ", with the password " + PASSWORD + ".";
        String fields = exchange.tokenField() + "<label>Name <input name=\"user\"></label>"
                + "<label>Password <input type=\"password\" name=\"password\"></label>";
        exchange.show("Log in", Html.notice(hint) + Html.form("login", fields, "Log in"));
    }

    @Override
    protected void post(Exchange exchange) throws IOException {
        if (!exchange.requireToken()) {
            return;
        }
        if (USER.equals(exchange.text("user")) && PASSWORD.equals(exchange.text("password"))) {
            exchange.request().changeSessionId();
            exchange.customer().logIn();
            exchange.redirect("/account");
        } else {
            exchange.redirect("/login?error");
        }
    }
}
