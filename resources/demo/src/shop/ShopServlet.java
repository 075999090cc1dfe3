package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Hands each request to a page as an Exchange. */
abstract class ShopServlet extends HttpServlet {
    protected void get(Exchange exchange) throws IOException {
        exchange.response().sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
    }

    protected void post(Exchange exchange) throws IOException {
        exchange.response().sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
    }

    @Override
    protected final void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        get(new Exchange(request, response));
    }

    @Override
    protected final void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        post(new Exchange(request, response));
    }
}
