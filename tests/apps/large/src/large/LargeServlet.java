package large;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntUnaryOperator;

/** Runs every part once as it starts. A request then runs only a few. */
@WebServlet(urlPatterns = {"/few", "/part", "/errand"}, loadOnStartup = 1)
public final class LargeServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final int FEW = 8;

    private final transient List<IntUnaryOperator> parts = new ArrayList<>();
    private final transient BlockingQueue<String> errands = new LinkedBlockingQueue<>();

    @Override
    public void init() throws ServletException {
        Thread runner = new Thread(new ErrandRunner(errands), "errands");
        runner.setDaemon(true);
        runner.start();
        try {
            while (getClass().getResource(nextName() + ".class") != null) {
                IntUnaryOperator part = Class.forName("large." + nextName()).asSubclass(IntUnaryOperator.class)
                        .getConstructor().newInstance();
                part.applyAsInt(1);
                parts.add(part);
            }
        } catch (ReflectiveOperationException failure) {
            throw new ServletException(failure);
        }
    }

    private String nextName() {
        return String.format(Locale.ROOT, "Part%05d", parts.size());
    }

    /** A method of its own, or the search would learn this parameter for every route. */
    private IntUnaryOperator partAskedFor(HttpServletRequest request) {
        return parts.get(Integer.parseInt(request.getParameter("n")));
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        int order = String.valueOf(request.getParameter("q")).length();
        int sum = 0;
        switch (request.getServletPath()) {
            case "/part" -> sum = partAskedFor(request).applyAsInt(order);
            case "/errand" -> errands.add("count");
            default -> {
                for (int i = 0; i < FEW; i++) {
                    sum += parts.get(i * parts.size() / FEW).applyAsInt(order);
                }
            }
        }
        response.setContentType("text/plain");
        response.getWriter().println(sum);
    }
}
