package com.basquin.watch;

import com.basquin.boundary.Birth;
import com.basquin.boundary.BirthListener;
import com.basquin.boundary.Handoffs;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.VirtualThreads;
import com.basquin.boundary.Work;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Follows the threads and executors that one campaign's requests created, by route and creating code. A site leaks
 * when what several requests left there has outlived a grace period, and anything from there that did end.
 */
public final class LeakLedger implements BirthListener {
    static final long GRACE_NS = TimeUnit.SECONDS.toNanos(3);
    static final int MAX_SITES = 4096;
    static final int MAX_OPEN = 65_536;

    private static final int REQUESTS_FOR_A_PILE = 3;
    /** More of a leak that is already known would tell nothing. */
    private static final int MAX_OPEN_AT_A_LEAK = 4096;
    private static final long MIN_SWEEP_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Stacks stacks;
    private final int allowedPerRequest;
    private final long graceNs;
    private final Map<Key, Site> sites = new LinkedHashMap<>();
    private int open;
    private long triedInVainNs = System.nanoTime() - MIN_SWEEP_PERIOD_NS;
    private long missed;
    private volatile boolean closed;

    /**
     * The state of one site. {@code open} counts all that are alive, {@code overdue} those that should have ended,
     * and {@code pending} says that some are too young to tell.
     */
    public record Report(String kind, int route, String requestId, String site, String name, List<String> stack,
                         long created, long ended, int open, int overdue, long oldestMs, boolean pending,
                         boolean leaking) { }

    private record Key(int route, boolean executor, List<StackTraceElement> creator) { }

    private static final class Site {
        private final ArrayList<Birth> open = new ArrayList<>();
        private long created;
        private long ended;
        private long longestLifeNs;
        private boolean leaking;
    }

    public LeakLedger(Stacks stacks, int allowedPerRequest) {
        this(stacks, allowedPerRequest, GRACE_NS);
    }

    LeakLedger(Stacks stacks, int allowedPerRequest, long graceNs) {
        this.stacks = stacks;
        this.allowedPerRequest = allowedPerRequest;
        this.graceNs = graceNs;
    }

    @Override
    public void born(Birth birth) {
        Key key = new Key(birth.origin.route, birth.executor, Stacks.innermostApplicationFrames(birth.stack(), 2));
        if (!key.creator().isEmpty() && !closed) {
            add(key, birth);
        }
    }

    private synchronized void add(Key key, Birth birth) {
        Site site = sites.get(key);
        if (site != null && site.leaking && site.open.size() >= MAX_OPEN_AT_A_LEAK) {
            return;
        }
        if (!hasRoomFor(key) && System.nanoTime() - triedInVainNs >= MIN_SWEEP_PERIOD_NS) {
            makeRoom();
        }
        if (!hasRoomFor(key)) {
            missed++;
            return;
        }
        site = sites.computeIfAbsent(key, unused -> new Site());
        if (!site.open.isEmpty()) {
            birth.shareStackOf(site.open.get(0));
        }
        site.created++;
        site.open.add(birth);
        open++;
    }

    private boolean hasRoomFor(Key key) {
        return open < MAX_OPEN && (sites.size() < MAX_SITES || sites.containsKey(key));
    }

    /** A site where all has ended within half the grace period is judged no differently when it starts afresh. */
    private void makeRoom() {
        sweep();
        sites.values().removeIf(site -> site.open.isEmpty() && 2 * site.longestLifeNs <= graceNs);
        if (sites.size() >= MAX_SITES) {
            sites.values().removeIf(site -> site.open.isEmpty());
        }
        if (open >= MAX_OPEN || sites.size() >= MAX_SITES) {
            triedInVainNs = System.nanoTime();
        }
    }

    @Override
    public synchronized void missed() {
        missed++;
    }

    @Override
    public boolean listening() {
        return !closed;
    }

    /** The run has ended. */
    public void close() {
        closed = true;
        Handoffs.forget(this);
    }

    /** Forgets what has ended. Call it often: the time of the call is taken as the time of the end. */
    public synchronized void sweep() {
        long now = System.nanoTime();
        for (Site site : sites.values()) {
            site.open.removeIf(birth -> {
                if (birth.open()) {
                    return false;
                }
                open--;
                site.ended++;
                site.longestLifeNs = Math.max(site.longestLifeNs, now - birth.atNs);
                return true;
            });
            if (site.open.isEmpty()) {
                site.open.trimToSize();
            }
        }
    }

    /**
     * The threads and executors that may have leaked unreported: those that were not recorded, and those that pile up
     * behind tasks whose requests were forgotten.
     */
    public synchronized long dropped() {
        return missed + sites.entrySet().stream()
                .filter(site -> site.getKey().route() == Handoffs.FORGOTTEN.route && !site.getValue().open.isEmpty())
                .mapToInt(site -> report(site.getKey(), site.getValue()).overdue())
                .filter(overdue -> overdue >= REQUESTS_FOR_A_PILE).sum();
    }

    /** The sites that have something open. */
    public synchronized List<Report> report() {
        sweep();
        List<Report> reports = new ArrayList<>();
        sites.forEach((key, site) -> {
            if (!site.open.isEmpty() && key.route() != Handoffs.FORGOTTEN.route) {
                reports.add(report(key, site));
            }
        });
        return reports;
    }

    private Report report(Key key, Site site) {
        long dueNs = System.nanoTime() - Math.max(graceNs, 2 * site.longestLifeNs);
        Map<Origin, Integer> overdueByRequest = new IdentityHashMap<>();
        boolean pending = false;
        boolean inOpenExecutors = true;
        for (Birth birth : site.open) {
            if (birth.atNs - dueNs > 0) {
                pending = true;
            } else if (birth.executor || !isIdleWorker(birth) && !waitsForACarrier(birth)) {
                overdueByRequest.merge(birth.origin, 1, Integer::sum);
            }
            inOpenExecutors &= birth.owner != null && birth.owner.open();
        }
        Birth oldest = site.open.get(0);
        Birth shown = inOpenExecutors ? oldest.owner : oldest;
        int allowed = shown.executor ? 0 : allowedPerRequest;
        site.leaking = overdueByRequest.values().stream().filter(count -> count > allowed).count()
                >= REQUESTS_FOR_A_PILE;
        return new Report(shown.executor ? "executor-leak" : "thread-leak", key.route(), oldest.origin.requestId,
                stacks.site(shown.stack()), shown.name, stacks.describe(shown.stack()), site.created, site.ended,
                site.open.size(), overdueByRequest.values().stream().mapToInt(Integer::intValue).sum(),
                (System.nanoTime() - oldest.atNs) / 1_000_000, pending, site.leaking);
    }

    /** While spins hold every carrier, no other virtual thread can start, let alone end. */
    private static boolean waitsForACarrier(Birth birth) {
        Thread thread = birth.thread();
        return thread != null && VirtualThreads.isVirtual(thread) && thread.getState() == Thread.State.RUNNABLE;
    }

    /** A shared pool grows by a worker a request until it is full. Only one stuck in its first task piles up. */
    private static boolean isIdleWorker(Birth birth) {
        Thread thread = birth.thread();
        if (thread == null || !birth.pooled()) {
            return false;
        }
        Work work = Work.find(thread);
        return work != null && work.origin != birth.origin || !Stacks.runsApplication(thread.getStackTrace());
    }
}
