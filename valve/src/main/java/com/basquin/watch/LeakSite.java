package com.basquin.watch;

import com.basquin.boundary.Birth;
import com.basquin.boundary.Blame;
import com.basquin.boundary.Holding;
import com.basquin.boundary.Lease;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Stacks;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** What one route has left open from one place in the code. It leaks when enough requests have each lost something. */
public final class LeakSite {
    /** More of a leak that is already known would tell nothing. */
    private static final int MAX_THREADS_AT_A_LEAK = 4096;
    private static final int MAX_LEASES = 256;
    private static final long NEWS_NS = TimeUnit.SECONDS.toNanos(2);

    private final Rules rules;
    private final int route;
    private final Resource resource;
    /** Null for threads and executors, whose stack is that of the oldest. */
    private final Blame blame;
    private final ArrayList<Holding> open = new ArrayList<>();
    private Holding latest;
    private long created;
    private long ended;
    private long longestLifeNs;
    private boolean leaking;
    /** Later requests have used what was left here, so it is a pool or a cache. */
    private boolean reuses;

    record Rules(Stacks stacks, int threadsAllowed, boolean withGrace) { }

    /**
     * {@code open} counts all that are alive and {@code requests} those that left them, {@code overdue} those that
     * should have ended, and {@code pending} says that some are too young to tell. It takes {@code enough} requests
     * to make a leak. A {@code scarce} resource comes from a pool, which is {@code drained} once others go without.
     */
    public record Report(String kind, String resource, int route, String requestId, String site, String name,
                         List<String> stack, long created, long ended, int open, int requests, int enough, int overdue,
                         int abandoned, long oldestMs, long longestLifeMs, boolean pending, boolean leaking,
                         boolean scarce, boolean drained) { }

    LeakSite(Rules rules, int route, Resource resource, Blame blame) {
        this.rules = rules;
        this.route = route;
        this.resource = resource;
        this.blame = blame;
    }

    boolean hasEnough() {
        return blame != null ? open.size() >= MAX_LEASES : leaking && open.size() >= MAX_THREADS_AT_A_LEAK;
    }

    void add(Holding holding) {
        if (!open.isEmpty()) {
            holding.shareStackOf(open.get(0));
        }
        if (holding instanceof Lease lease) {
            lease.cause = resource.noun + " in " + blame.site();
            latest = lease;
        }
        created++;
        open.add(holding);
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    /** Where all has ended within half the grace period, a site that starts afresh is judged no differently. */
    boolean isAsGoodAsNew() {
        return open.isEmpty() && 2 * longestLifeNs <= graceNs() && !reuses;
    }

    boolean isWorthTelling() {
        return !open.isEmpty() || latest != null && System.nanoTime() - latest.atNs - longestLifeNs < NEWS_NS;
    }

    private long graceNs() {
        return rules.withGrace() ? resource.graceNs : 0;
    }

    /** Returns how many it has forgotten. */
    int sweep() {
        int before = open.size();
        open.removeIf(holding -> {
            if (holding.open()) {
                return false;
            }
            boolean reused = holding instanceof Lease lease && lease.reused();
            reuses |= reused;
            ended++;
            longestLifeNs = reused || resource == Resource.LOCK ? longestLifeNs
                    : Math.max(longestLifeNs, holding.lifeNs());
            return true;
        });
        if (open.isEmpty()) {
            open.trimToSize();
        }
        return before - open.size();
    }

    void noteCollection(long beganNs) {
        for (Holding holding : open) {
            if (holding instanceof Lease lease && lease.atNs - beganNs < 0) {
                lease.noteCollection();
            }
        }
    }

    Report report() {
        long dueNs = System.nanoTime() - Math.max(graceNs(), 2 * longestLifeNs);
        Map<Origin, Integer> lostByRequest = new IdentityHashMap<>();
        Holding firstLost = null;
        boolean pending = false;
        int enough = Integer.MAX_VALUE;
        int enoughOfTheLost = Integer.MAX_VALUE;
        for (Holding holding : open) {
            Holding.Standing standing = reuses && holding instanceof Lease lease && !lease.abandoned()
                    ? Holding.Standing.FINE : holding.standing(holding.atNs - dueNs <= 0);
            boolean lost = standing == Holding.Standing.LOST;
            lostByRequest.merge(holding.origin, lost ? 1 : 0, Integer::sum);
            firstLost = lost && firstLost == null ? holding : firstLost;
            pending |= standing == Holding.Standing.TOO_EARLY;
            enough = Math.min(enough, holding.requestsForALeak());
            enoughOfTheLost = lost ? Math.min(enoughOfTheLost, holding.requestsForALeak()) : enoughOfTheLost;
        }
        Holding first = open.isEmpty() ? latest : blame != null && firstLost != null ? firstLost : open.get(0);
        Holding shown = open.stream().allMatch(LeakSite::isInOpenExecutor) && first instanceof Birth birth ? birth.owner
                : first;
        int allowed = shown.resource == Resource.THREAD ? rules.threadsAllowed() : 0;
        Blame place = blame != null ? blame : Blame.of(rules.stacks(), shown.stack(), null);
        leaking = lostByRequest.values().stream().filter(count -> count > allowed).count() >= enoughOfTheLost;
        return new Report(shown.resource.kind, shown.resource.noun, route, first.origin.requestId, place.site(),
                shown.name(), place.stack(), created, ended, open.size(), lostByRequest.size(),
                open.isEmpty() ? 0 : enough, lostByRequest.values().stream().mapToInt(Integer::intValue).sum(),
                (int) open.stream().filter(each -> each instanceof Lease lease && lease.abandoned()).count(),
                open.isEmpty() ? 0 : (System.nanoTime() - open.get(0).atNs) / 1_000_000, longestLifeNs / 1_000_000,
                pending, leaking, first instanceof Lease lease && lease.scarce(),
                open.stream().anyMatch(each -> each instanceof Lease lease && lease.starves()));
    }

    private static boolean isInOpenExecutor(Holding holding) {
        return holding instanceof Birth birth && birth.owner != null && birth.owner.open();
    }
}
