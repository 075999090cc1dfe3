package crowds;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Routes that do not answer the same way each time. */
final class Moods {
    private final AtomicInteger editors = new AtomicInteger();
    private final AtomicInteger stalls = new AtomicInteger();
    private final AtomicInteger starts = new AtomicInteger();

    Map<String, CrowdServlet.Page> pages() {
        return Map.of("/conflict", this::edit, "/slow-once", query -> sleep(stalls.incrementAndGet() == 3 ? 1200 : 0),
                "/slow", query -> sleep(1100), "/fails-at-first", this::start,
                "/broken", query -> Integer.parseInt("x"), "/stuck", this::waitForEver, "/quick", query -> query,
                "/form", query -> "<input name=t value=secret>");
    }

    private static Object sleep(long ms) throws InterruptedException {
        Thread.sleep(ms);
        return "awake";
    }

    private Object edit(String query) throws InterruptedException {
        try {
            if (editors.incrementAndGet() > 1) {
                throw new IllegalStateException("someone else is editing");
            }
            return sleep(5);
        } finally {
            editors.decrementAndGet();
        }
    }

    private Object start(String query) {
        if (starts.incrementAndGet() == 1) {
            throw new IllegalStateException("not ready");
        }
        return "ready";
    }

    private Object waitForEver(String query) throws InterruptedException {
        new CountDownLatch(1).await();
        return "never";
    }
}
