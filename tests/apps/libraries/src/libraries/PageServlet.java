package libraries;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Faults that public bug reports describe, on the libraries that they were reported with, and their look-alikes. */
public final class PageServlet extends HttpServlet {
    private final Map<String, Page> pages = new HashMap<>();

    /** It gets the parameter q. */
    interface Page {
        Object answer(String query) throws Exception;
    }

    @Override
    public void init() throws ServletException {
        try {
            Database database = new Database();
            Supplier supplier = new Supplier();
            pages.putAll(new Connections(database).pages());
            pages.putAll(new Clients(supplier).pages());
            pages.putAll(new Guards().pages());
            pages.putAll(new Exports().pages());
            pages.putAll(new Listings(database, supplier).pages());
            pages.putAll(new Mail().pages());
            pages.putAll(new Logs().pages());
            pages.putAll(new Caches(database).pages());
            // A cold start is not what this application is about.
            for (String path : List.of("/fetch-join", "/lazy-rows", "/closed-responses", "/closed-connections")) {
                pages.get(path).answer("alpha");
            }
        } catch (Exception failure) {
            throw new ServletException(failure);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        Page page = pages.get(request.getPathInfo());
        if (page == null) {
            response.setStatus(404);
            return;
        }
        try {
            Object answer = page.answer(Objects.toString(request.getParameter("q"), ""));
            response.setContentType("text/plain;charset=UTF-8");
            response.getWriter().print(answer);
        } catch (NumberFormatException bad) {
            response.setStatus(400);
        } catch (Exception failure) {
            throw new ServletException(failure);
        }
    }
}
