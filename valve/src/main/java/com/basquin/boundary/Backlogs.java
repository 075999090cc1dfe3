package com.basquin.boundary;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The queues without a bound that one run's requests add to, and which routes do so. */
public final class Backlogs {
    private static final int MAX_QUEUES = 512;
    private static final int MAX_ROUTES = 64;
    private static final int MAX_REPORTS = 256;
    private static final int MANY_ITEMS = 64;
    /** A queue that fewer requests have used may be one request's own. */
    private static final int REQUESTS_FOR_A_SHARED_QUEUE = 2;

    private final WeakIdentityMap<Object, Backlog> byQueue = new WeakIdentityMap<>();
    private final AtomicInteger lastId = new AtomicInteger();
    private final Stacks stacks;

    /** One route's part in one queue. `consumed` says that threads wait on it, as an executor's do. */
    public record Report(int queue, String name, String item, boolean consumed, long depth, int route, String requestId,
                         long added, String site, List<String> stack) { }

    private static final class Backlog {
        private final WeakReference<Object> queue;
        private final int id;
        private final Map<Integer, Feeder> feeders = new HashMap<>();
        private volatile boolean shared;
        private WeakReference<Object> firstHead;
        private WeakReference<Object> firstTail;
        private boolean lostAnItem;

        Backlog(Object queue, int id) {
            this.queue = new WeakReference<>(queue);
            this.id = id;
        }

        /** Adding leaves one end as it was. */
        synchronized boolean hasLostAnItem(Queue<?> items) {
            Object head = items.peek();
            Object tail = items instanceof Deque<?> deque ? deque.peekLast() : null;
            if (firstHead == null && head != null) {
                firstHead = new WeakReference<>(head);
                firstTail = tail == null ? null : new WeakReference<>(tail);
            }
            lostAnItem |= firstHead != null && (head == null
                    || !firstHead.refersTo(head) && (firstTail == null || !firstTail.refersTo(tail)));
            return lostAnItem;
        }
    }

    private static final class Feeder {
        private String requestId;
        private String item;
        private int requests;
        private long added;
        private Throwable where;
        private Blame blame;
    }

    public Backlogs(Stacks stacks) {
        this.stacks = stacks;
    }

    /** The item may be null. */
    public void adding(Work work, Origin origin, Object queue, Object item) {
        if (queue instanceof BlockingQueue<?> blocking && blocking.remainingCapacity() < Integer.MAX_VALUE / 2) {
            return;
        }
        Backlog backlog = byQueue.get(queue);
        if (backlog == null) {
            if (byQueue.size() >= MAX_QUEUES) {
                byQueue.values().removeIf(each -> !each.shared || each.queue.refersTo(null));
            }
            if (byQueue.size() >= MAX_QUEUES) {
                return;
            }
            backlog = byQueue.putIfAbsent(queue, new Backlog(queue, lastId.incrementAndGet()));
        }
        synchronized (backlog) {
            Feeder feeder = backlog.feeders.get(origin.route);
            if (feeder == null && backlog.feeders.size() >= MAX_ROUTES) {
                return;
            } else if (feeder == null) {
                feeder = new Feeder();
                backlog.feeders.put(origin.route, feeder);
            }
            feeder.added++;
            origin.queued++;
            if (!origin.requestId.equals(feeder.requestId) && ++feeder.requests == REQUESTS_FOR_A_SHARED_QUEUE) {
                backlog.shared = true;
                Throwable where = work.trace();
                work.offTheBooks(where::getStackTrace); // now, since its lines are lost if the class is woven again
                feeder.where = where;
                feeder.item = item == null ? "" : item.getClass().getName();
            }
            feeder.requestId = origin.requestId;
        }
    }

    /** The deepest queues first. */
    public List<Report> report() {
        List<Report> reports = new ArrayList<>();
        for (Backlog backlog : byQueue.values()) {
            Object queue = backlog.shared ? backlog.queue.get() : null;
            if (queue != null) {
                report(backlog, queue, depthOf(queue), reports);
            }
        }
        reports.sort((one, other) -> Long.compare(other.depth(), one.depth()));
        return List.copyOf(reports.subList(0, Math.min(reports.size(), MAX_REPORTS)));
    }

    private void report(Backlog backlog, Object queue, long depth, List<Report> reports) {
        // Libraries keep a few spare objects in these, and one from which nothing is taken is a mere collection.
        boolean consumed = !(queue instanceof ConcurrentLinkedQueue || queue instanceof ConcurrentLinkedDeque);
        if (!consumed && (!backlog.hasLostAnItem((Queue<?>) queue) || depth < MANY_ITEMS)) {
            return;
        }
        synchronized (backlog) {
            backlog.feeders.forEach((route, feeder) -> {
                if (feeder.where != null) {
                    feeder.blame = Blame.of(stacks, feeder.where.getStackTrace(), null);
                    feeder.where = null;
                }
                if (feeder.blame != null) {
                    reports.add(new Report(backlog.id, queue.getClass().getName(), feeder.item, consumed, depth, route,
                            feeder.requestId, feeder.added, feeder.blame.site(), feeder.blame.stack()));
                }
            });
        }
    }

    /** Tasks that wait for their time to come are no backlog. */
    private static long depthOf(Object queue) {
        if (queue instanceof ForkJoinPool pool) {
            return pool.getQueuedSubmissionCount() + pool.getQueuedTaskCount();
        }
        Queue<?> items = (Queue<?>) queue;
        return items.peek() instanceof Delayed head && head.getDelay(TimeUnit.NANOSECONDS) > 0 ? 0 : items.size();
    }
}
