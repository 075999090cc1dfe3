package crowds;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What goes wrong only when many requests come at once, and what only looks as if it did. */
public final class CrowdServlet extends HttpServlet {
    private final Map<String, Page> pages = new HashMap<>();

    /** It gets the parameter q. */
    interface Page {
        Object answer(String query) throws Exception;
    }

    @Override
    public void init() throws ServletException {
        try {
            pages.putAll(new Races().pages());
            pages.putAll(new Guarded().pages());
            pages.putAll(new Limits().pages());
            pages.putAll(new Moods().pages());
        } catch (Exception failure) {
            throw new ServletException(failure);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getPathInfo().equals("/moved")) {
            response.sendRedirect("form");
            return;
        }
        try {
            Object answer = pages.get(request.getPathInfo()).answer(Objects.toString(request.getParameter("q"), ""));
            response.setContentType("text/html;charset=UTF-8");
            response.getWriter().print(answer);
        } catch (Exception failure) {
            throw new ServletException(failure);
        }
    }
}
