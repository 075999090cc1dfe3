package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;

/** Fails for one combination in ten million, whose digits are checked in turn. */
@WebServlet("/lock")
public final class LockServlet extends PageServlet {
    @Override
    protected String render(HttpServletRequest request) {
        if (number(request, "a", 0, 9) != 4) {
            return "locked";
        }
        if (number(request, "b", 0, 9) != 7) {
            return "locked";
        }
        if (number(request, "c", 0, 9) != 2) {
            return "locked";
        }
        if (number(request, "d", 0, 9) != 9) {
            return "locked";
        }
        if (number(request, "e", 0, 9) != 3) {
            return "locked";
        }
        if (number(request, "f", 0, 9) != 8) {
            return "locked";
        }
        if (number(request, "g", 0, 9) != 6) {
            return "locked";
        }
        throw new IllegalStateException("the lock is open"); // planted: /lock
    }
}
