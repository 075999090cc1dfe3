package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Throws, so that the custom error page answers. */
@WebServlet("/fail")
public final class FailServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        throw new IllegalStateException("planted " + parameter(request, "why"));
    }
}
