package verdicts;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Routes on which a campaign could be taken for clean when it is not. */
@WebServlet(urlPatterns = "/*", asyncSupported = true)
public final class VerdictServlet extends HttpServlet {
    private static final Queue<Object> KEPT = new ConcurrentLinkedQueue<>();
    private static final Semaphore TURNS = new Semaphore(20);
    private static final Semaphore POOL = new Semaphore(10);
    private static final AtomicInteger CALLS = new AtomicInteger();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (request.getPathInfo()) {
            case "/login" -> logIn(request);
            case "/account" -> {
                if (request.getSession(false) == null) {
                    response.sendRedirect(request.getContextPath() + "/login");
                }
            }
            case "/keep" -> KEPT.add(new byte[100_000]);
            case "/open" -> KEPT.add(new FileInputStream("/dev/null"));
            case "/block" -> TURNS.acquireUninterruptibly();
            case "/never" -> request.startAsync().setTimeout(0);
            case "/hidden" -> throw new ArithmeticException("behind an error page");
            case "/sorry" -> response.setStatus(200);
            case "/cut" -> {
                response.setContentLength(1000);
                response.setHeader("Connection", "close");
                response.flushBuffer();
            }
            default -> keepState(request.getPathInfo());
        }
    }

    private static void logIn(HttpServletRequest request) {
        if ("right".equals(request.getParameter("word"))) {
            request.getSession();
        }
    }

    private static void keepState(String path) {
        if (path.equals("/take") && !Boolean.getBoolean("fixed")) {
            POOL.tryAcquire();
        }
        int call = path.equals("/worsens") ? CALLS.incrementAndGet() : 0;
        if (call == 50 || call > 200 || path.equals("/use") && POOL.availablePermits() == 0) {
            throw new IllegalStateException("nothing is left");
        }
    }
}
