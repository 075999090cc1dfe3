package com.basquin.watch;

import com.basquin.boundary.Birth;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Follows the threads and executors that one campaign's requests created, by route and creating code. A site leaks
 * when what several requests left there has outlived a grace period, and anything from there that did end.
 */
public final class LeakLedger implements Consumer<Birth> {
    static final long GRACE_NS = TimeUnit.SECONDS.toNanos(3);

    private static final int REQUESTS_FOR_A_PILE = 3;
    private static final int MAX_SITES = 256;
    private static final int MAX_BIRTHS_PER_SITE = 4096;

    private final Stacks stacks;
    private final int allowedPerRequest;
    private final long graceNs;
    private final Map<Key, Site> sites = new LinkedHashMap<>();
    private long dropped;

    /**
     * The state of one site. {@code open} counts all that are alive, {@code overdue} those that should have ended,
     * and {@code pending} says that some are too young to tell.
     */
    public record Report(String kind, int route, String requestId, String site, String name, List<String> stack,
                         long created, long ended, int open, int overdue, long oldestMs, boolean pending,
                         boolean leaking) { }

    private record Key(int route, boolean executor, List<StackTraceElement> creator) { }

    private static final class Site {
        private final List<Birth> open = new ArrayList<>();
        private long created;
        private long ended;
        private long longestLifeNs;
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
    public void accept(Birth birth) {
        Key key = new Key(birth.origin.route, birth.executor, Stacks.innermostApplicationFrames(birth.stack, 2));
        synchronized (this) {
            Site site = sites.size() < MAX_SITES ? sites.computeIfAbsent(key, unused -> new Site()) : sites.get(key);
            if (site == null || site.open.size() >= MAX_BIRTHS_PER_SITE) {
                dropped++;
                return;
            }
            site.created++;
            site.open.add(birth);
        }
    }

    /** Forgets what has ended. Call it often: the time of the call is taken as the time of the end. */
    public synchronized void sweep() {
        long now = System.nanoTime();
        for (Site site : sites.values()) {
            site.open.removeIf(birth -> {
                if (birth.open()) {
                    return false;
                }
                site.ended++;
                site.longestLifeNs = Math.max(site.longestLifeNs, now - birth.atNs);
                return true;
            });
        }
    }

    public synchronized long dropped() {
        return dropped;
    }

    /** The sites that have something open. */
    public synchronized List<Report> report() {
        sweep();
        List<Report> reports = new ArrayList<>();
        sites.forEach((key, site) -> {
            if (!site.open.isEmpty() && !key.creator().isEmpty()) {
                reports.add(report(key, site));
            }
        });
        return reports;
    }

    private Report report(Key key, Site site) {
        long dueNs = System.nanoTime() - Math.max(graceNs, 2 * site.longestLifeNs);
        Map<Origin, Integer> overdueByRequest = new IdentityHashMap<>();
        boolean pending = false;
        for (Birth birth : site.open) {
            if (birth.atNs - dueNs > 0) {
                pending = true;
            } else if (birth.executor || !isIdleWorker(birth)) {
                overdueByRequest.merge(birth.origin, 1, Integer::sum);
            }
        }
        int allowed = key.executor() ? 0 : allowedPerRequest;
        long offenders = overdueByRequest.values().stream().filter(count -> count > allowed).count();
        Birth oldest = site.open.get(0);
        return new Report(key.executor() ? "executor-leak" : "thread-leak", key.route(), oldest.origin.requestId,
                stacks.site(oldest.stack), oldest.name, stacks.describe(oldest.stack), site.created, site.ended,
                site.open.size(), overdueByRequest.values().stream().mapToInt(Integer::intValue).sum(),
                (System.nanoTime() - oldest.atNs) / 1_000_000, pending,
                offenders >= REQUESTS_FOR_A_PILE);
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
