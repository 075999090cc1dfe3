package com.basquin.load;

import com.basquin.boundary.Stacks;
import com.basquin.load.Snapshot.Worker;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** One lock or pool that requests have been seen to wait for, and what those who had it were doing. */
final class Bottleneck {
    private static final String COMPUTING = "computing";
    /** Any other wait on a condition is for an event, as in a long poll. */
    private static final Pattern BORROWING =
            Pattern.compile("(?i).*(BlockingQueue|BlockingDeque)\\.(take|poll|put|offer).*|.*\\.(borrow|checkOut|lease|"
                    + "acquire)\\w*\\(.*(?<!Synchronizer\\.java:\\d{1,5}\\))");

    final StackTally holders = new StackTally();
    final StackTally waiters = new StackTally();
    long waitedMs;

    private final Snapshot.Awaited awaited;
    private final Map<Integer, Long> waitedByRoute = new HashMap<>();
    private final Map<Integer, Long> heldByRoute = new HashMap<>();
    private final Map<String, Long> heldByActivity = new HashMap<>();
    private int mostHolders;

    record RouteWait(int route, long ms) { }

    /** The route is the one that held it most, or -1. */
    record Report(String sort, String name, List<RouteWait> waits, int route, int mostHolders, String heldWhile,
                  boolean heldIdle, List<Stacks.Weighted> holders, List<Stacks.Weighted> waiters) { }

    Bottleneck(Snapshot.Awaited awaited) {
        this.awaited = awaited;
    }

    void add(List<Worker> waiting, List<Worker> holding, long ms) {
        for (Worker waiter : waiting) {
            waitedMs += ms;
            waitedByRoute.merge(waiter.origin().route, ms, Long::sum);
        }
        mostHolders = Math.max(mostHolders, holding.size());
        for (Worker holder : holding) {
            heldByRoute.merge(holder.origin() == null ? -1 : holder.origin().route, ms, Long::sum);
            heldByActivity.merge(holder.dependency() != null ? "waiting for " + holder.dependency()
                    : holder.work() != null && holder.work().querying.subject() != null ? "running a query"
                    : holder.running() ? COMPUTING : "sleeping or waiting", ms, Long::sum);
        }
    }

    boolean isContended() {
        return awaited.sort() != Snapshot.Sort.CONDITION || waiters.report().stream().limit(1)
                .flatMap(each -> each.stack().stream()).anyMatch(frame -> BORROWING.matcher(frame).matches());
    }

    Report report() {
        String activity = heaviest(heldByActivity, "");
        String sort = awaited.sort() == Snapshot.Sort.LOCK || awaited.sort() == Snapshot.Sort.CARRIERS
                ? awaited.sort().name().toLowerCase(Locale.ROOT) : "pool";
        return new Report(sort, awaited.name(),
                waitedByRoute.entrySet().stream().map(each -> new RouteWait(each.getKey(), each.getValue())).toList(),
                heaviest(heldByRoute, -1), mostHolders, activity,
                activity.startsWith("waiting") || activity.startsWith("sleeping"), holders.report(), waiters.report());
    }

    private static <T> T heaviest(Map<T, Long> weights, T otherwise) {
        return weights.isEmpty() ? otherwise
                : Collections.max(weights.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}
