package crowds;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Routes whose greatest rate follows from their code. */
final class Limits {
    private final Object catalogue = new Object();
    private final Lock rates = new ReentrantLock();
    private final HikariDataSource pool = new HikariDataSource();
    private final BlockingQueue<String> printers = new ArrayBlockingQueue<>(2, false, List.of("one", "two"));
    private final ExecutorService renderers = startPool(2);
    private final HttpServer supplier;

    Limits() throws Exception {
        pool.setDriverClassName("org.h2.Driver");
        pool.setJdbcUrl("jdbc:h2:mem:crowds");
        pool.setMaximumPoolSize(4);
        pool.getConnection().close();
        System.setProperty("sun.net.httpserver.nodelay", "true");
        supplier = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        supplier.setExecutor(startPool(2));
        supplier.createContext("/", exchange -> {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        supplier.start();
        callSupplier(); // the JDK starts a thread for the connections that it keeps
    }

    private static ExecutorService startPool(int size) {
        ThreadPoolExecutor threads =
                new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        threads.prestartAllCoreThreads();
        return threads;
    }

    Map<String, CrowdServlet.Page> pages() {
        return Map.of("/lock", this::reload, "/behind-lock", this::lookUp, "/call-under-lock", this::fetchRates,
                "/pool", this::report, "/own-pool", this::print,
                "/executor", query -> renderers.submit(this::render).get(),
                "/cpu", query -> compute(), "/dependency", query -> callSupplier(), "/sleep", query -> rest(),
                "/pinned", this::restInOwnMonitor);
    }

    private Object reload(String query) throws InterruptedException {
        synchronized (catalogue) {
            Thread.sleep(20); // planted: /lock
        }
        return "reloaded";
    }

    private Object lookUp(String query) {
        synchronized (catalogue) {
            return query;
        }
    }

    private Object fetchRates(String query) throws IOException {
        rates.lock();
        try {
            return callSupplier(); // planted: /call-under-lock
        } finally {
            rates.unlock();
        }
    }

    private Object callSupplier() throws IOException {
        URI address = URI.create("http://127.0.0.1:" + supplier.getAddress().getPort());
        try (InputStream body = address.toURL().openStream()) {
            return body.readAllBytes().length;
        }
    }

    private Object report(String query) throws Exception {
        try (Connection connection = pool.getConnection()) {
            Thread.sleep(10); // planted: /pool
            return connection.getAutoCommit();
        }
    }

    private Object print(String query) throws InterruptedException {
        String printer = printers.take();
        try {
            Thread.sleep(10); // planted: /own-pool
            return printer;
        } finally {
            printers.add(printer);
        }
    }

    private Object render() throws InterruptedException {
        Thread.sleep(10); // planted: /executor
        return "rendered";
    }

    /** 10 ms of a core, however long that takes. */
    private static Object compute() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long hash = 1;
        for (long end = threads.getCurrentThreadCpuTime() + 10_000_000; threads.getCurrentThreadCpuTime() < end;) {
            for (int i = 0; i < 20_000; i++) {
                hash = (hash ^ hash >>> 29) * 31 + i;
            }
        }
        return hash;
    }

    private static Object rest() throws InterruptedException {
        Thread.sleep(20);
        return "rested";
    }

    /** Nobody else wants this monitor, but up to Java 23 a virtual thread in it keeps its carrier. */
    private Object restInOwnMonitor(String query) throws InterruptedException {
        synchronized (new Object()) {
            return rest();
        }
    }
}
