package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;

/** A form login, and pages behind it that give away secrets which must never reach a report. */
@WebServlet({"/login", "/logout", "/account", "/secret-fail"})
public final class LoginServlet extends ProbeServlet {
    private static final String USER = "ann";
    private static final String PASSWORD = "sesame-4711";

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getServletPath();
        HttpSession session = request.getSession(false);
        if (path.equals("/login") && request.getMethod().equals("POST")) {
            logIn(request, response);
        } else if (path.equals("/login")) {
            html(response, "<form id=\"login\" method=\"post\" action=\"login\">" + Csrf.field(request)
                    + "<input name=\"user\"><input type=\"password\" name=\"password\"></form>");
        } else if (session == null || session.getAttribute("user") == null) {
            redirect(request, response, "/login");
        } else if (path.equals("/logout")) {
            session.invalidate();
            redirect(request, response, "/login");
        } else if (path.equals("/account")) {
            html(response, "<h1>Account of " + USER + "</h1><p id=\"session\">" + session.getId() + "</p>"
                    + "<p id=\"token\">" + Csrf.token(request) + "</p>" + Csrf.field(request));
        } else {
            throw new IllegalStateException(
                    "session " + session.getId() + " token " + Csrf.token(request) + " password " + PASSWORD);
        }
    }

    private static void logIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (Csrf.isValid(request) && USER.equals(request.getParameter("user"))
                && PASSWORD.equals(request.getParameter("password"))) {
            request.changeSessionId();
            request.getSession().setAttribute("user", USER);
            redirect(request, response, "/account");
        } else {
            redirect(request, response, "/login?error");
        }
    }
}
