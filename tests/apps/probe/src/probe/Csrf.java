package probe;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.UUID;

/** One token per HTTP session. */
final class Csrf {
    private static final String NAME = "_csrf";

    private Csrf() {
    }

    static String token(HttpServletRequest request) {
        HttpSession session = request.getSession();
        if (session.getAttribute(NAME) == null) {
            session.setAttribute(NAME, UUID.randomUUID().toString());
        }
        return (String) session.getAttribute(NAME);
    }

    static String field(HttpServletRequest request) {
        return "<input type=\"hidden\" name=\"" + NAME + "\" value=\"" + token(request) + "\">";
    }

    static boolean isValid(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        String sent = request.getParameter(NAME);
        return session != null && sent != null && sent.equals(session.getAttribute(NAME));
    }
}
