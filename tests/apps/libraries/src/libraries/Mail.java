package libraries;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

final class Mail {
    private final ExecutorService unbounded = Executors.newFixedThreadPool(2);
    private final ExecutorService bounded = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(50_000), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService quick = Executors.newFixedThreadPool(2);
    private final ExecutorService indexer = Executors.newFixedThreadPool(2);
    private final AtomicBoolean indexed = new AtomicBoolean();

    Map<String, PageServlet.Page> pages() {
        return Map.of("/queue-growth", this::sendsLater, "/bounded-queue", this::sendsOrDrops, "/burst", this::fansOut);
    }

    private Object sendsLater(String text) {
        unbounded.execute(() -> send(text, 50)); // planted: /queue-growth
        return "queued";
    }

    private Object sendsOrDrops(String text) {
        bounded.execute(() -> send(text, 50));
        return "queued";
    }

    private Object fansOut(String text) throws InterruptedException {
        for (int i = indexed.getAndSet(true) ? 0 : 600; i > 0; i--) {
            indexer.execute(() -> send(text, 1));
        }
        List<Callable<byte[]>> parts = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            parts.add(() -> new byte[16 * 1024]);
        }
        return quick.invokeAll(parts).size();
    }

    private static void send(String text, int milliseconds) {
        LockSupport.parkNanos(text, TimeUnit.MILLISECONDS.toNanos(milliseconds));
    }
}
