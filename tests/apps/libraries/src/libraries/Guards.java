package libraries;

import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

final class Guards {
    private final Semaphore bulkhead = new Semaphore(8);
    private final Semaphore finished = new Semaphore(0);
    private final Lock stock = new ReentrantLock();
    private final ReadWriteLock prices = new ReentrantReadWriteLock();
    private final ExecutorService worker = Executors.newSingleThreadExecutor();

    Map<String, PageServlet.Page> pages() {
        return Map.of("/permit-leak", this::keepsPermit, "/lock-leak", this::keepsLock, "/read-lock-leak",
                this::keepsReadLock, "/guarded", this::releasesAll, "/signal", this::awaitsSignal);
    }

    private static int quantityOf(String query) {
        return Integer.parseInt(query.equals("beta") ? query : "1");
    }

    private Object keepsPermit(String query) throws InterruptedException {
        bulkhead.acquire(); // planted: /permit-leak
        int quantity = quantityOf(query);
        bulkhead.release();
        return quantity;
    }

    private Object keepsLock(String query) {
        stock.lock(); // planted: /lock-leak
        int quantity = quantityOf(query);
        stock.unlock();
        return quantity;
    }

    private Object keepsReadLock(String query) {
        prices.readLock().lock(); // planted: /read-lock-leak
        int quantity = quantityOf(query);
        prices.readLock().unlock();
        return quantity;
    }

    private Object releasesAll(String query) throws Exception {
        bulkhead.acquire();
        stock.lock();
        try (AutoCloseable permit = bulkhead::release; AutoCloseable lock = stock::unlock) {
            return quantityOf(query) + " " + permit.equals(lock);
        }
    }

    private Object awaitsSignal(String query) throws InterruptedException {
        worker.execute(finished::release);
        finished.acquire();
        return "done";
    }
}
