package probe;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The custom error page that web.xml declares. */
@WebServlet("/error-page")
public final class ErrorPageServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Throwable failure = (Throwable) request.getAttribute(RequestDispatcher.ERROR_EXCEPTION);
        String message = failure == null ? "" : String.valueOf(failure.getMessage());
        html(response, "<h1>Custom error page</h1><p>" + escaped(message) + "</p>");
    }
}
