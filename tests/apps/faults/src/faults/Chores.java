package faults;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Stand-ins for the waiting and computing that a real application does. */
final class Chores {
    private Chores() {
    }

    /** Waits as for another service. Returns false when interrupted. */
    static boolean waitFor(long millis) {
        try {
            Thread.sleep(millis);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    static long compute(String seed, long millis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        long hash = seed.hashCode();
        while (System.nanoTime() - deadline < 0) {
            for (int i = 0; i < 1000; i++) {
                hash = (hash ^ hash >>> 29) * 31 + i;
            }
        }
        return hash;
    }

    /** A pool whose threads exist before the first request. */
    static ExecutorService startPool(String name, int size) {
        AtomicInteger count = new AtomicInteger();
        ThreadPoolExecutor pool = new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
                task -> new Thread(task, name + "-" + count.incrementAndGet()));
        pool.prestartAllCoreThreads();
        return pool;
    }
}
