package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Redirects that end, that don't, and that go where they are told. */
@WebServlet({"/chain", "/loop", "/list", "/away"})
public final class RedirectServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (request.getServletPath()) {
            case "/chain" -> {
                int left = number(request, "n");
                if (left > 0) {
                    redirect(request, response, "/chain?n=" + (left - 1));
                } else {
                    text(response, "end of the chain\n");
                }
            }
            case "/list" -> {
                if (request.getParameter("page") == null) {
                    redirect(request, response, "/list?page=1");
                } else {
                    text(response, "the list\n");
                }
            }
            case "/loop" -> redirect(request, response, "/loop");
            default -> response.sendRedirect(parameter(request, "to"));
        }
    }
}
