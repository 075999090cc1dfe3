package causes;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.TreeMap;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Faults whose cause Tomcat is not told, and what a stock Tomcat gives an application. */
@WebServlet(urlPatterns = "/do/*", asyncSupported = true)
public final class CauseServlet extends HttpServlet {
    private static volatile Object sink;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getPathInfo();
        switch (path.replaceFirst("/\\d+$", "")) {
            case "/caught" -> failAndCatch(request, response);
            case "/divide" -> throw new ArithmeticException("the first failure");
            case "/broken-error-page" -> throw new UnsupportedOperationException("the error page's own");
            case "/busy" -> {
                tolerate("x");
                response.sendError(503);
            }
            case "/export" -> sink = copyOften();
            case "/compute" -> compute(Long.parseLong(request.getParameter("ms")));
            case "/later" -> new Thread(() -> compute(6000)).start();
            case "/events" -> stream(response);
            case "/idle-events" -> {
                response.setContentType("text/event-stream");
                request.startAsync().setTimeout(30_000);
                response.flushBuffer();
            }
            case "/container" -> response.getWriter().print(container(request, response));
            default -> response.getWriter().print(request.getRemoteUser());
        }
    }

    private static void failAndCatch(HttpServletRequest request, HttpServletResponse response) {
        tolerate("before");
        try {
            choose(request.getParameter("q"), request.getHeader("X-Mode"));
        } catch (RuntimeException failure) {
            sink = failure.getMessage();
            tolerate("after");
            response.setStatus(500);
        }
    }

    private static void choose(String query, String mode) {
        if ("b".equals(query)) {
            new ArrayList<String>().iterator().next();
        } else if ("strict".equals(mode)) {
            throw new IllegalStateException("no " + query);
        }
    }

    private static void tolerate(String number) {
        try {
            sink = Integer.valueOf(number);
        } catch (NumberFormatException expected) {
            sink = null;
        }
    }

    private static String copyOften() {
        String text = "x".repeat(1 << 20);
        for (int i = 0; i < 100; i++) {
            text = text.substring(1);
        }
        return text;
    }

    private static void compute(long cpuMs) {
        long endNs = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() + cpuMs * 1_000_000;
        for (long sum = 0; ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < endNs; sink = sum) {
            for (int i = 0; i < 1_000_000; i++) {
                sum = sum * 31 + i;
            }
        }
    }

    private static void stream(HttpServletResponse response) throws IOException {
        response.setContentType("text/event-stream");
        try {
            for (int i = 0; i < 600; i++) {
                response.getOutputStream().print("data: tick\n\n");
                response.flushBuffer();
                Thread.sleep(50);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private static String container(HttpServletRequest request, HttpServletResponse response) {
        try {
            return new InitialContext().lookup("java:comp/env/jdbc/shop").getClass().getSimpleName() + " "
                    + TreeMap.class.getDeclaredField("comparator").trySetAccessible() + " "
                    + request.getCharacterEncoding() + " " + response.getCharacterEncoding();
        } catch (NamingException | NoSuchFieldException failure) {
            return failure.toString();
        }
    }
}
