package com.basquin.watch;

import com.basquin.boundary.NativeAgent;
import com.basquin.boundary.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What each route's requests allocated that is still alive, from the agent's samples. */
public final class Survivors {
    private static final int MAX_GROUPS = 16_384;
    /** The server's threads each keep something of their last request. */
    private static final int LATEST_REQUESTS = 12;
    private static final AtomicInteger LAST_GROUP = new AtomicInteger();

    private final Map<Key, Group> groups = new ConcurrentHashMap<>();

    /** One allocation in this many bytes is sampled. A sample costs about a microsecond. */
    public enum Closeness {
        LOAD(128 * 1024), EXPLORE(32 * 1024), HUNT(Sampling.CLOSE_BYTES);

        final int intervalBytes;

        Closeness(int intervalBytes) {
            this.intervalBytes = intervalBytes;
        }
    }

    /**
     * `bytes` is of all its sampled requests. The steady ones are neither those that warmed it up nor the last
     * few; `leftBy` of them have something alive.
     */
    public record Row(int route, int intervalBytes, long bytes, int steadyRequests, long steadyBytes, long leftBy) { }

    /** The steady requests of one route, at one closeness. */
    record Range(int route, int intervalBytes, int group, int first, int last) { }

    private record Key(int route, Closeness closeness) { }

    private record Group(int id, AtomicInteger requests) { }

    /** For a request that is about to begin. Null if it cannot be sampled. */
    public Sampling next(int route, Closeness closeness) {
        Key key = new Key(route, closeness);
        Group group = groups.get(key);
        if (group == null && route >= 0 && groups.size() < MAX_GROUPS && NativeAgent.canSampleAllocations()) {
            group = groups.computeIfAbsent(key, unused -> new Group(LAST_GROUP.incrementAndGet(), new AtomicInteger()));
        }
        return group == null ? null
                : new Sampling(group.id(), group.requests().getAndIncrement(), closeness.intervalBytes);
    }

    /** Garbage counts until a collection has run. */
    public List<Row> report() {
        return rowsOf(ranges());
    }

    List<Range> ranges() {
        List<Range> ranges = new ArrayList<>();
        groups.forEach((key, group) -> {
            int requests = group.requests().get();
            int first = key.closeness() == Closeness.HUNT ? Math.min(1, requests) : requests / 4;
            ranges.add(new Range(key.route(), key.closeness().intervalBytes, group.id(), first,
                    requests - 1 - Math.min(LATEST_REQUESTS, requests / 8)));
        });
        return ranges;
    }

    static List<Row> rowsOf(List<Range> ranges) {
        long[] sums = ranges.isEmpty() ? new long[0] : NativeAgent.survivors(ranges.stream()
                .flatMapToInt(range -> IntStream.of(range.group(), range.first(), range.last())).toArray());
        return IntStream.range(0, ranges.size()).mapToObj(i -> new Row(ranges.get(i).route(),
                ranges.get(i).intervalBytes(), sums[3 * i], ranges.get(i).last() - ranges.get(i).first() + 1,
                sums[3 * i + 1], sums[3 * i + 2])).toList();
    }

    /** A new hunt begins. */
    public void forgetHunts() {
        forget(key -> key.closeness() == Closeness.HUNT);
        if (NativeAgent.LOADED) {
            NativeAgent.setGrowingClasses(new Class<?>[0]);
        }
    }

    public void forgetAll() {
        forget(key -> true);
    }

    private void forget(Predicate<Key> unwanted) {
        int[] ids = groups.keySet().stream().filter(unwanted).toList().stream().map(groups::remove)
                .filter(group -> group != null).mapToInt(Group::id).toArray();
        if (ids.length > 0) {
            NativeAgent.forgetSurvivors(ids);
        }
    }
}
