package faults;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A server error, a proper refusal, and the end of the JVM. */
@WebServlet({"/error", "/rejected", "/halt"})
public final class FailureServlet extends HttpServlet {
    private final Map<String, Double> rates = new HashMap<>(); // nothing ever loads them

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (request.getServletPath()) {
            case "/error" -> response.getWriter().println(convert(100, request.getParameter("q")));
            case "/rejected" -> response.sendError(HttpServletResponse.SC_BAD_REQUEST);
            default -> Runtime.getRuntime().halt(1);
        }
    }

    private double convert(double amount, String currency) {
        return amount * rates.get(currency); // planted: /error
    }
}
