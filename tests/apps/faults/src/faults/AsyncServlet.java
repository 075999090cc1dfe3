package faults;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.ExecutorService;

/** Both routes return from the servlet at once; only one of them completes in time. */
@WebServlet(urlPatterns = {"/slow-async", "/quick-async"}, asyncSupported = true, loadOnStartup = 1)
public final class AsyncServlet extends HttpServlet {
    private final ExecutorService quotes = Chores.startPool("quotes", 4);

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        boolean live = request.getServletPath().equals("/slow-async");
        AsyncContext async = request.startAsync();
        quotes.execute(() -> {
            try {
                response.setContentType("text/plain");
                response.getWriter().println(live ? liveQuote() : "cached quote");
            } catch (IOException e) {
                log("The client went away", e);
            } finally {
                async.complete();
            }
        });
    }

    private static String liveQuote() {
        Chores.waitFor(200); // planted: /slow-async
        return "live quote";
    }

    @Override
    public void destroy() {
        quotes.shutdownNow();
    }
}
