package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** A write that redirects whether or not it was saved, with the server's own count of each outcome. */
@WebServlet({"/edit", "/save", "/view", "/conflict", "/tally"})
public final class WikiServlet extends ProbeServlet {
    private long saved;
    private long conflicts;
    private long loggedOut;
    private long badToken;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String page = parameter(request, "page");
        switch (request.getServletPath()) {
            case "/edit" -> html(response, "<form id=\"edit\" method=\"post\" action=\"save\">" + Csrf.field(request)
                    + "<input type=\"hidden\" name=\"page\" value=\"" + escaped(page) + "\">"
                    + "<textarea name=\"text\"></textarea></form>");
            case "/save" -> redirect(request, response, save(Csrf.isValid(request), page));
            case "/view" -> html(response, "<h1>" + escaped(page) + "</h1>");
            case "/conflict" -> html(response, "<h1>" + escaped(page) + " was changed meanwhile</h1>");
            default -> reply(response, "application/json", tally());
        }
    }

    /** Counts the outcome and returns where it leads. */
    private synchronized String save(boolean validToken, String page) {
        if (!validToken) {
            badToken++;
            return "/view?page=SessionExpired";
        }
        long ordinal = saved + conflicts + loggedOut + 1;
        if (ordinal % 5 == 0) {
            conflicts++;
            return "/conflict?page=" + capitalised(page);
        }
        if (ordinal % 7 == 0) {
            loggedOut++;
            return "/login";
        }
        saved++;
        return "/view?page=" + capitalised(page);
    }

    private synchronized String tally() {
        return "{\"saved\":" + saved + ",\"conflicts\":" + conflicts + ",\"loggedOut\":" + loggedOut
                + ",\"badToken\":" + badToken + "}";
    }

    private static String capitalised(String page) {
        String name = page.isEmpty() ? page : Character.toUpperCase(page.charAt(0)) + page.substring(1);
        return URLEncoder.encode(name, StandardCharsets.UTF_8);
    }
}
