package maze;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** A group of routes that validate their parameters and answer with a fragment of HTML. */
abstract class PageServlet extends HttpServlet {
    private static final int MAX_TEXT = 64;

    protected abstract String render(HttpServletRequest request);

    @Override
    protected final void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String body;
        try {
            body = render(request);
        } catch (BadRequest e) {
            response.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            body = e.getMessage();
        }
        response.setContentType("text/html");
        response.getWriter().println(body);
    }

    static String optional(HttpServletRequest request, String name, String fallback) {
        String value = request.getParameter(name);
        if (value == null || value.isBlank()) {
            return fallback;
        }
        if (value.length() > MAX_TEXT) {
            throw new BadRequest(name + " is too long");
        }
        return value.strip();
    }

    static String text(HttpServletRequest request, String name) {
        String value = optional(request, name, null);
        if (value == null) {
            throw new BadRequest(name + " is missing");
        }
        return value;
    }

    static int number(HttpServletRequest request, String name, int least, int most) {
        int value = parse(name, text(request, name));
        if (value < least || value > most) {
            throw new BadRequest(name + " is out of range");
        }
        return value;
    }

    static int parse(String name, String value) {
        try {
            return Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new BadRequest(name + " is not a number");
        }
    }
}
