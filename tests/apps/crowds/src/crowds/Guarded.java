package crowds;

import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Objects that are shared too, in ways that are safe. */
final class Guarded {
    private final Map<String, String> underMonitor = new HashMap<>();
    private final Map<String, String> underLock = new HashMap<>();
    private final Map<String, String> underReadWriteLock = new HashMap<>();
    private final Map<String, String> underPermit = new HashMap<>();
    private final Map<String, String> concurrent = new ConcurrentHashMap<>();
    private final Map<String, String> wrapped = Collections.synchronizedMap(new HashMap<>());
    private final Map<String, String> subclass = new LockedMap();
    private final Map<String, String> onlyRead = new LinkedHashMap<>(Map.of("alpha", "first"));
    private final ThreadLocal<DateFormat> ofThread = ThreadLocal.withInitial(SimpleDateFormat::new);
    private final Queue<DateFormat> idle = new ConcurrentLinkedQueue<>();
    private final Lock lock = new ReentrantLock();
    private final ReadWriteLock readWriteLock = new ReentrantReadWriteLock();
    private final Semaphore permit = new Semaphore(1);
    private volatile List<String> published = List.of();

    private static final class LockedMap extends HashMap<String, String> {
        @Override
        public synchronized String put(String key, String value) {
            return super.put(key, value);
        }
    }

    Map<String, CrowdServlet.Page> pages() {
        Map<String, CrowdServlet.Page> pages = new HashMap<>();
        pages.put("/monitor", this::putUnderMonitor);
        pages.put("/reentrant", query -> holding(lock, query, unused -> underLock.put("last", query)));
        pages.put("/read-write-lock", this::writeAndRead);
        pages.put("/permit", this::putUnderPermit);
        pages.put("/concurrent", query -> concurrent.put("last", query));
        pages.put("/wrapped", query -> wrapped.put("last", query));
        pages.put("/subclass", query -> subclass.put("last", query));
        pages.put("/only-read", query -> onlyRead.get(query));
        pages.put("/thread-local", query -> ofThread.get().format(new Date()));
        pages.put("/pooled", this::formatWithPooled);
        pages.put("/copy-on-write", this::publishCopy);
        return pages;
    }

    private static Object holding(Lock held, String query, CrowdServlet.Page page) throws Exception {
        held.lock();
        try {
            return page.answer(query);
        } finally {
            held.unlock();
        }
    }

    private synchronized Object putUnderMonitor(String query) {
        return underMonitor.put("last", query);
    }

    private Object writeAndRead(String query) throws Exception {
        holding(readWriteLock.writeLock(), query, unused -> underReadWriteLock.put("last", query));
        return holding(readWriteLock.readLock(), query, unused -> underReadWriteLock.get("last"));
    }

    private Object putUnderPermit(String query) throws InterruptedException {
        permit.acquire();
        try {
            return underPermit.put("last", query);
        } finally {
            permit.release();
        }
    }

    private Object formatWithPooled(String query) {
        DateFormat taken = idle.poll();
        DateFormat format = taken == null ? new SimpleDateFormat() : taken;
        try {
            return format.format(new Date());
        } finally {
            idle.add(format);
        }
    }

    private Object publishCopy(String query) {
        List<String> copy = new ArrayList<>();
        copy.add(query);
        published = copy;
        return published.get(0);
    }
}
