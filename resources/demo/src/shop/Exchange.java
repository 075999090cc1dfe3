package shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;

/** One request and its response, in the shop's terms. */
record Exchange(HttpServletRequest request, HttpServletResponse response) {
    private static final int MAX_TEXT_LENGTH = 500;
    private static final String CUSTOMER = "customer";
    private static final String TOKEN = "_token";

    String path() {
        return request.getServletPath();
    }

    boolean has(String name) {
        return request.getParameter(name) != null;
    }

    String text(String name) {
        String value = Objects.requireNonNullElse(request.getParameter(name), "").strip();
        return value.substring(0, Math.min(value.length(), MAX_TEXT_LENGTH));
    }

    int number(String name, int fallback) {
        try {
            return Integer.parseInt(text(name));
        } catch (NumberFormatException e) {
            return fallback;
        }
    }

    /** Opens a session if there is none. */
    Customer customer() {
        HttpSession session = request.getSession();
        if (session.getAttribute(CUSTOMER) == null) {
            session.setAttribute(CUSTOMER, new Customer());
        }
        return (Customer) session.getAttribute(CUSTOMER);
    }

    String tokenField() {
        return Html.hidden(TOKEN, customer().token());
    }

    // Each of these three answers the request itself when it is not satisfied.

    Optional<Product> requireProduct() throws IOException {
        Optional<Product> product = Product.withSku(text("id"));
        if (product.isEmpty()) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            show("No such item", Html.notice("We don't sell anything numbered “" + text("id") + "”."));
        }
        return product;
    }

    boolean requireLogin() throws IOException {
        boolean loggedIn = request.getSession(false) != null && customer().isLoggedIn();
        if (!loggedIn) {
            redirect("/login");
        }
        return loggedIn;
    }

    boolean requireToken() throws IOException {
        boolean valid = request.getSession(false) != null && customer().token().equals(text(TOKEN));
        if (!valid) {
            redirect("/expired");
        }
        return valid;
    }

    void show(String title, String content) throws IOException {
        response.setContentType("text/html");
        response.getWriter().write(Html.page(request.getContextPath(), title, content));
    }

    void redirect(String path) throws IOException {
        response.sendRedirect(request.getContextPath() + path);
    }
}
