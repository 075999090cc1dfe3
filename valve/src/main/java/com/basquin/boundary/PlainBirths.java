package com.basquin.boundary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the threads that a request started when there are no JDK hooks. An inheritable thread-local is copied while a
 * thread is constructed, which gives the creating stack; the thread itself is then found by its id.
 */
public final class PlainBirths {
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
    private boolean constructedVirtual;

    /** Null when the hooks are in place. */
    public static PlainBirths watchCurrentThread() {
        if (Provenance.UNAVAILABLE == null) {
            return null;
        }
        PlainBirths births = new PlainBirths();
        WATCHER.set(births);
        return births;
    }

    private void constructing() {
        if (stacksByThreadId.size() < MAX_PER_REQUEST) {
            // Ids are sequential. Java 17 numbers a thread after it copies thread-locals, later versions before.
            long marker = Jvm.idOf(new Thread(null, null, "", 0, false));
            StackTraceElement[] stack = new Throwable().getStackTrace();
            stacksByThreadId.put(marker + (Runtime.version().feature() < 19 ? 1 : -1), stack);
            constructedVirtual |= Stacks.passesThrough(stack, "java.lang.VirtualThread", "<init>");
        }
    }

    public List<Birth> stop(Origin origin) {
        WATCHER.set(null);
        if (stacksByThreadId.isEmpty()) {
            return List.of();
        }
        List<Thread> candidates = new ArrayList<>(constructedVirtual
                ? VirtualThreads.all().filter(thread -> stacksByThreadId.containsKey(Jvm.idOf(thread))).toList()
                : List.of());
        if (Jvm.THREADS.getTotalStartedThreadCount() != startedBefore) {
            candidates.addAll(Arrays.asList(Jvm.liveThreads()));
        }
        List<Birth> births = new ArrayList<>();
        for (Thread thread : candidates) {
            StackTraceElement[] stack = stacksByThreadId.get(Jvm.idOf(thread));
            Work work = Work.find(thread);
            // Another thread may have been given an id between the two that were taken to be neighbours.
            boolean serving = Jvm.isContainerWorker(thread) || work != null && work.inRequest;
            if (stack == null || serving || Jvm.isJdkThread(thread) || VirtualThreads.startedByContainer(stack)) {
                continue;
            }
            boolean pooled = Birth.startedByPool(stack);
            if (!pooled) {
                Work.of(thread).origin = origin;
            }
            births.add(new Birth(origin, pooled && isFirstOfItsPool(thread), Jvm.nameOf(thread), thread, stack, null));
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
