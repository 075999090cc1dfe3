package faults;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;

/** A group of routes that each take the parameter q and answer with a line of text. */
abstract class TextServlet extends HttpServlet {
    protected abstract Object answer(String path, String query)
            throws IOException, InterruptedException, ExecutionException;

    @Override
    protected final void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        String query = Objects.requireNonNullElse(request.getParameter("q"), "");
        try {
            Object answer = answer(request.getServletPath(), query);
            response.setContentType("text/plain");
            response.getWriter().println(answer);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ServletException(e);
        } catch (ExecutionException e) {
            throw new ServletException(e.getCause());
        }
    }
}
