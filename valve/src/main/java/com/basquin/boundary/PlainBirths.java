package com.basquin.boundary;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the threads that a request started when there are no JDK hooks. An inheritable thread-local is copied while a
 * thread is constructed, which gives the creating stack; the thread itself is then found by its id.
 */
final class PlainBirths {
    private static final int MAX_PER_REQUEST = 64;
    private static final int MAX_POOLS = 4096;
    private static final Map<String, Boolean> POOLS_SEEN = new ConcurrentHashMap<>();

    private static final InheritableThreadLocal<PlainBirths> WATCHER = new InheritableThreadLocal<>() {
        @Override
        protected PlainBirths childValue(PlainBirths parent) {
            if (parent != null) {
                parent.constructing();
            }
            return null;
        }
    };

    private final Map<Long, StackTraceElement[]> stacksByThreadId = new HashMap<>();
    private final long startedBefore = Jvm.THREADS.getTotalStartedThreadCount();

    static PlainBirths watchCurrentThread() {
        PlainBirths births = new PlainBirths();
        WATCHER.set(births);
        return births;
    }

    private void constructing() {
        if (stacksByThreadId.size() < MAX_PER_REQUEST) {
            // Ids are sequential. Java 17 numbers a thread after it copies thread-locals, later versions before.
            long marker = Jvm.idOf(new Thread(null, null, "", 0, false));
            stacksByThreadId.put(marker + (Runtime.version().feature() < 19 ? 1 : -1), new Throwable().getStackTrace());
        }
    }

    List<Birth> stop(Origin origin) {
        WATCHER.set(null);
        if (stacksByThreadId.isEmpty() || Jvm.THREADS.getTotalStartedThreadCount() == startedBefore) {
            return List.of();
        }
        List<Birth> births = new ArrayList<>();
        for (Thread thread : Jvm.liveThreads()) {
            StackTraceElement[] stack = stacksByThreadId.get(Jvm.idOf(thread));
            if (stack == null || Jvm.isContainerWorker(thread)) {
                continue;
            }
            boolean pooled = Birth.startedByPool(stack);
            if (!pooled) {
                Work.of(thread).origin = origin;
            }
            births.add(new Birth(origin, pooled && isFirstOfItsPool(thread), thread.getName(), thread, stack));
        }
        return births;
    }

    /** Without hooks a pool is known only by its workers' names: "pool-7-thread-2" belongs to "pool-7-thread-". */
    private static boolean isFirstOfItsPool(Thread worker) {
        if (POOLS_SEEN.size() > MAX_POOLS) {
            POOLS_SEEN.clear();
        }
        return worker.getClass().getName().endsWith(".TimerThread")
                || POOLS_SEEN.put(worker.getName().replaceFirst("\\d+$", ""), Boolean.TRUE) == null;
    }
}
