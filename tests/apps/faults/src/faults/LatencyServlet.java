package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Always slow, slow at first, and slow by accident. */
@WebServlet({"/slow", "/cold-start", "/warm-up", "/stall-once"})
public final class LatencyServlet extends TextServlet {
    private final Map<String, String> settings = new ConcurrentHashMap<>();
    private final AtomicInteger statusChecks = new AtomicInteger();
    private Set<String> dictionary;

    @Override
    protected Object answer(String path, String query) {
        return switch (path) {
            case "/slow" -> orderHistory(query);
            case "/cold-start" -> dictionary().contains(query);
            case "/warm-up" -> settings.computeIfAbsent("theme", LatencyServlet::loadSetting);
            default -> status();
        };
    }

    /** One query per order, where one in all would do. */
    private static List<String> orderHistory(String customer) {
        List<String> orders = new ArrayList<>();
        for (int id = 1; id <= 20; id++) {
            orders.add(fetchOrder(customer, id)); // planted: /slow
        }
        return orders;
    }

    private static String fetchOrder(String customer, int id) {
        Chores.waitFor(10);
        return customer + "/" + id;
    }

    private synchronized Set<String> dictionary() {
        if (dictionary == null) {
            dictionary = downloadDictionary(); // planted: /cold-start
        }
        return dictionary;
    }

    private static Set<String> downloadDictionary() {
        Chores.waitFor(2000);
        return Set.of("alpha", "beta", "gamma");
    }

    private static String loadSetting(String name) {
        Chores.waitFor(150);
        return name + "=default";
    }

    private String status() {
        if (statusChecks.incrementAndGet() == 3) {
            Chores.waitFor(300); // a hiccup that no replay will meet again
        }
        return "up";
    }
}
