package faults;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** Keeps a draft in each visitor's HTTP session, which is the visitor's doing and no leak. */
@WebServlet("/session")
public final class SessionServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String text = Objects.requireNonNullElse(request.getParameter("q"), "");
        request.getSession().setAttribute("draft", Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), 8 * 1024));
        response.setContentType("text/plain");
        response.getWriter().println("draft kept");
    }
}
