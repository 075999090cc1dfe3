package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Never answers: its worker walks a chain that has become a ring, as in a map corrupted by a race. */
@WebServlet("/spin")
public final class SpinServlet extends ProbeServlet {
    private volatile SpinServlet next = this;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        SpinServlet link = next;
        while (link != null) {
            link = link.next;
        }
    }
}
