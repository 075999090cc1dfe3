package probe;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;

/** Takes every HTTP method alike, and holds what the routes have in common. */
abstract class ProbeServlet extends HttpServlet {
    protected static int number(HttpServletRequest request, String name) {
        String value = request.getParameter(name);
        return value == null || value.isEmpty() ? 0 : Integer.parseInt(value);
    }

    protected static String parameter(HttpServletRequest request, String name) {
        return Objects.requireNonNullElse(request.getParameter(name), "");
    }

    protected static void reply(HttpServletResponse response, String type, String body) throws IOException {
        response.setContentType(type);
        response.getWriter().write(body);
    }

    protected static void text(HttpServletResponse response, String body) throws IOException {
        reply(response, "text/plain", body);
    }

    protected static void html(HttpServletResponse response, String body) throws IOException {
        reply(response, "text/html", "<!DOCTYPE html><title>Probe</title>" + body);
    }

    protected static void redirect(HttpServletRequest request, HttpServletResponse response, String path)
            throws IOException {
        response.sendRedirect(request.getContextPath() + path);
    }

    protected static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }

    protected static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected abstract void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException;
}
