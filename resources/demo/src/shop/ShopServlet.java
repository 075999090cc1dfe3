package shop;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;

/** Hands each request to a page as an Exchange. */
abstract class ShopServlet extends HttpServlet {
    protected void get(Exchange exchange) throws IOException, SQLException {
        exchange.response().sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
    }

    protected void post(Exchange exchange) throws IOException, SQLException {
        exchange.response().sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
    }

    @Override
    protected final void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            get(new Exchange(request, response));
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }

    @Override
    protected final void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            post(new Exchange(request, response));
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }
}
