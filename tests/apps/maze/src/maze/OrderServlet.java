package maze;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Collectors;

/** Fails for ids that are drawn at start-up and appear only in the links of /orders. */
@WebServlet({"/orders", "/order"})
public final class OrderServlet extends PageServlet {
    private final List<Integer> archived = new SecureRandom().ints(3, 10_000, 100_000).boxed().toList();

    @Override
    protected String render(HttpServletRequest request) {
        if ("/orders".equals(request.getServletPath())) {
            return archived.stream()
                    .map(id -> "<a href=\"/order?id=" + id + "\">Order " + id + "</a>")
                    .collect(Collectors.joining("\n"));
        }
        int id = number(request, "id", 1, Integer.MAX_VALUE);
        if (archived.contains(id)) {
            throw new IllegalStateException("the order has no customer"); // planted: /order
        }
        return id <= 2 ? "a sample order" : "no such order";
    }
}
