package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** A reply that never comes, a lock cycle, and a short wait that ends. */
@WebServlet(urlPatterns = {"/hang", "/deadlock", "/short-wait"}, loadOnStartup = 1)
public final class BlockingServlet extends TextServlet {
    private final ExecutorService auditor = Chores.startPool("auditor", 1);
    private final Book stock = new Book();
    private final Book ledger = new Book();

    @Override
    protected Object answer(String path, String query) throws InterruptedException, ExecutionException {
        return switch (path) {
            case "/hang" -> awaitConfirmation();
            case "/deadlock" -> sell();
            default -> new CountDownLatch(1).await(5, TimeUnit.MILLISECONDS);
        };
    }

    private static String awaitConfirmation() throws InterruptedException, ExecutionException {
        CompletableFuture<String> confirmation = new CompletableFuture<>();
        return confirmation.get(); // planted: /hang
    }

    /** Takes the stock and then the ledger, while the audit that it asked for takes them the other way round. */
    private int sell() throws InterruptedException {
        synchronized (stock) {
            CountDownLatch auditBegun = new CountDownLatch(1);
            auditor.execute(() -> audit(auditBegun));
            auditBegun.await();
            return ledger.addEntry(); // planted: /deadlock
        }
    }

    private void audit(CountDownLatch begun) {
        synchronized (ledger) {
            begun.countDown();
            stock.addEntry();
        }
    }

    @Override
    public void destroy() {
        auditor.shutdownNow();
    }

    private static final class Book {
        private int entries;

        synchronized int addEntry() {
            return ++entries;
        }
    }
}
