package threads;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** Uses and misuses virtual threads and asynchronous requests. It is compiled for Java 17, hence the reflection. */
@WebServlet(urlPatterns = "/*", asyncSupported = true)
public final class ThreadsServlet extends HttpServlet {
    private static final long BRIEF_NS = 20_000_000;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws ServletException {
        try {
            switch (request.getPathInfo()) {
                case "/leak" -> startVirtual(ThreadsServlet::waitForGood);
                case "/brief" -> startVirtual(() -> LockSupport.parkNanos(BRIEF_NS));
                case "/executor-leak" -> perTaskExecutor().execute(ThreadsServlet::waitForGood);
                case "/executor-brief" -> perTaskExecutor().execute(() -> LockSupport.parkNanos(BRIEF_NS));
                case "/spin-after" -> startVirtual(ThreadsServlet::spin);
                case "/yield-after" -> startVirtual(ThreadsServlet::spinPolitely);
                case "/spin" -> spin();
                case "/hang" -> waitForGood();
                case "/never" -> request.startAsync().setTimeout(0);
                case "/async" -> request.startAsync().complete();
                case "/throw" -> throw new IllegalStateException("planted");
                default -> response.setStatus(HttpServletResponse.SC_OK); // the error page, too
            }
        } catch (ReflectiveOperationException olderJava) {
            throw new ServletException(olderJava);
        }
    }

    private static void startVirtual(Runnable body) throws ReflectiveOperationException {
        Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, body);
    }

    private static ExecutorService perTaskExecutor() throws ReflectiveOperationException {
        return (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    private static void waitForGood() {
        while (!Thread.interrupted()) {
            LockSupport.park();
        }
    }

    private static void spin() {
        while (!Thread.interrupted()) {
            Thread.onSpinWait();
        }
    }

    private static void spinPolitely() {
        while (!Thread.interrupted()) {
            Thread.yield();
        }
    }
}
