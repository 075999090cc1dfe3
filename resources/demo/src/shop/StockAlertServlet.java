package shop;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Lets a customer ask to hear when a product runs low. */
@WebServlet("/stock-alert")
public final class StockAlertServlet extends ShopServlet {
    // Far enough for the leak to be plain, but a long load test must not use up the machine's threads.
    private static final int MAX_WATCHERS = 2000;

    private final Set<Product> watched = ConcurrentHashMap.newKeySet();
    private final Deque<Thread> watchers = new ArrayDeque<>();

    @Override
    protected void post(Exchange exchange) throws IOException {
        Product product = exchange.requireProduct().orElse(null);
        if (product == null) {
            return;
        }
        watched.add(product);
        if (!Version.isFixed()) {
            startWatcher(product);
        }
        exchange.show("Alert set", Html.notice("We'll tell you when " + product.name() + " runs low."));
    }

    private synchronized void startWatcher(Product product) {
        // Fault: each alert gets a thread of its own, which never finishes.
        Thread watcher = new Thread(() -> watch(product), "stock-watcher-" + product.sku());
        watcher.start();
        watchers.addLast(watcher);
        if (watchers.size() > MAX_WATCHERS) {
            watchers.removeFirst().interrupt();
        }
    }

    private void watch(Product product) {
        try {
            while (watched.contains(product)) {
                TimeUnit.MINUTES.sleep(1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void destroy() {
        watchers.forEach(Thread::interrupt);
    }
}
