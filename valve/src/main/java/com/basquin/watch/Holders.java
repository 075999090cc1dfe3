package com.basquin.watch;

import com.basquin.boundary.NativeAgent;
import com.basquin.boundary.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What holds the routes' survivors: for each, the nearest object that has some of several requests beneath it. */
public final class Holders {
    private static final int REQUESTS_FOR_A_HOLDER = 3;
    /** Fewer are things made once, here and there. */
    private static final int REQUESTS_WITHOUT_A_HOLDER = 16;
    private static final int MAX_TARGETS = 4000;
    private static final int MAX_TARGETS_OF_A_ROUTE = 400;
    private static final int MAX_ROWS = 512;
    private static final int MAX_CLASSES = 5;
    private static final Set<Class<?>> COMMON = Set.of(byte[].class, char[].class, String.class, Object[].class);
    private static final int NEAR_LINKS = 4;
    private static final int MAX_LINKS = 12;

    /**
     * The path is the last few links to the holder, and `fromRoot` all of them; `item` is what it holds directly.
     * `bound` says why it will not grow for ever, and is null if nothing does.
     */
    public record Row(int route, String path, String fromRoot, String item, String bound, long bytes, int requests,
                      int leftBy, List<Share> classes) { }

    public static final class Share {
        final String name;
        final long bytes;
        final transient Class<?> type;

        Share(Class<?> type, long bytes) {
            this.name = type.getTypeName();
            this.bytes = bytes;
            this.type = type;
        }
    }

    /** "Cache.entries" with its class's full name, and the path from a root to there. */
    public record Place(String owner, String field, String path) { }

    private record Sample(Survivors.Range range, int request, float bytes) { }

    private record Key(Survivors.Range range, int holder) { }

    private Holders() { }

    /** A collection must come first. It walks the heap, which stops the JVM; null if that is too large. */
    public static List<Row> of(Survivors survivors, boolean ofHuntsOnly) {
        List<Survivors.Range> ranges = survivors.ranges();
        List<Survivors.Row> sums = Survivors.rowsOf(ranges);
        List<Survivors.Range> suspects = new ArrayList<>();
        for (int i = 0; i < ranges.size(); i++) {
            if (sums.get(i).leftBy() >= REQUESTS_FOR_A_HOLDER
                    && (!ofHuntsOnly || ranges.get(i).intervalBytes() == Sampling.CLOSE_BYTES)) {
                suspects.add(ranges.get(i));
            }
        }
        List<Sample> samples = new ArrayList<>();
        Object[] targets = pick(suspects, samples);
        Object[] paths = targets.length == 0 ? new Object[] {new int[0]} : NativeAgent.pathsTo(targets);
        List<Row> rows = paths == null ? null : rowsOf(new HeapForest(paths), samples);
        if (ofHuntsOnly && rows != null) {
            rows.stream().filter(row -> row.bound() == null).findFirst().ifPresent(Holders::limitSitesTo);
        }
        return rows;
    }

    /** Where each is kept, with null for one that no field holds. Empty if the heap is too large to walk. */
    public static List<Place> placesOf(Object[] objects) {
        Object[] paths = NativeAgent.pathsTo(objects);
        HeapForest forest = paths == null ? null : new HeapForest(paths);
        return IntStream.range(0, forest == null ? 0 : objects.length).mapToObj(node -> placeOf(forest, node)).toList();
    }

    private static Place placeOf(HeapForest forest, int node) {
        int owner = forest.parentOf(node);
        while (owner >= 0 && forest.isPlumbing(owner)) {
            owner = forest.parentOf(owner);
        }
        if (owner < 0) {
            return null;
        }
        List<String> links = forest.linksTo(owner, node);
        Object object = forest.objectAt(owner);
        return new Place((object instanceof Class<?> type ? type : object.getClass()).getName(),
                links.get(links.size() - 1), HeapForest.textOf(links, MAX_LINKS));
    }

    /** A stack costs as much as fifty samples, and a request allocates strings and arrays by the thousand. */
    private static void limitSitesTo(Row largest) {
        List<Share> rare = largest.classes().stream().filter(share -> !COMMON.contains(share.type)).toList();
        boolean tellEnough = 4 * rare.stream().mapToLong(share -> share.bytes).sum() >= largest.bytes();
        NativeAgent.setGrowingClasses((tellEnough ? rare : largest.classes()).stream().map(share -> share.type)
                .toArray(Class<?>[]::new));
    }

    private static Object[] pick(List<Survivors.Range> ranges, List<Sample> samples) {
        int room = Math.max(8, Math.min(MAX_TARGETS_OF_A_ROUTE, MAX_TARGETS / Math.max(1, ranges.size())));
        Object[] all = new Object[room * ranges.size()];
        for (Survivors.Range range : ranges) {
            Object[] objects = new Object[room];
            int[] requests = new int[room];
            float[] bytes = new float[room];
            int count = NativeAgent.pickSurvivors(range.group(), range.first(), range.last(), objects, requests, bytes);
            System.arraycopy(objects, 0, all, samples.size(), count);
            for (int i = 0; i < count; i++) {
                samples.add(new Sample(range, requests[i], bytes[i]));
            }
        }
        return Arrays.copyOf(all, samples.size());
    }

    private static List<Row> rowsOf(HeapForest forest, List<Sample> samples) {
        Map<Integer, Set<Long>> requestsBeneath = new HashMap<>();
        for (int i = 0; i < samples.size(); i++) {
            long request = (long) samples.get(i).range().group() << Integer.SIZE | samples.get(i).request();
            for (int node = i; node >= 0; node = forest.parentOf(node)) {
                Set<Long> requests = requestsBeneath.computeIfAbsent(node, unused -> new HashSet<>());
                if (requests.size() >= REQUESTS_FOR_A_HOLDER || !requests.add(request)) {
                    break;
                }
            }
        }
        Map<Key, List<Integer>> members = new HashMap<>();
        for (int i = 0; i < samples.size(); i++) {
            int node = forest.parentOf(i);
            while (node >= 0 && (requestsBeneath.get(node).size() < REQUESTS_FOR_A_HOLDER || forest.isPart(node))) {
                node = forest.parentOf(node);
            }
            if (node != HeapForest.UNREACHABLE) {
                members.computeIfAbsent(new Key(samples.get(i).range(), node), unused -> new ArrayList<>()).add(i);
            }
        }
        return members.entrySet().stream().map(each -> rowOf(forest, samples, each.getKey(), each.getValue()))
                .filter(row -> !row.path().equals(HeapForest.NO_HOLDER) || row.leftBy() >= REQUESTS_WITHOUT_A_HOLDER)
                .sorted(Comparator.comparingLong(Row::bytes).reversed()).limit(MAX_ROWS).toList();
    }

    private static Row rowOf(HeapForest forest, List<Sample> samples, Key key, List<Integer> members) {
        Map<Class<?>, Long> byClass = new HashMap<>();
        Map<Integer, Long> byItem = new HashMap<>();
        Map<Class<?>, Integer> firstOfClass = new HashMap<>();
        for (int member : members) {
            long bytes = Math.round((double) samples.get(member).bytes());
            byClass.merge(forest.objectAt(member).getClass(), bytes, Long::sum);
            int item = forest.itemBetween(key.holder(), member);
            // A sample of the holder's own parts says less about what it holds.
            byItem.merge(firstOfClass.computeIfAbsent(forest.objectAt(item).getClass(), unused -> item),
                    forest.isPart(item) ? 1 : bytes, Long::sum);
        }
        int item = byItem.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
        Survivors.Range range = key.range();
        List<String> links = forest.linksTo(key.holder(), item);
        return new Row(range.route(), String.join(" → ", links.subList(Math.max(0, links.size() - NEAR_LINKS),
                links.size())), HeapForest.textOf(links, MAX_LINKS),
                HeapForest.nameOf(forest.objectAt(item).getClass()), Bounds.of(forest.ownersFrom(key.holder())),
                byClass.values().stream().mapToLong(Long::longValue).sum(), range.last() - range.first() + 1,
                (int) members.stream().map(member -> samples.get(member).request()).distinct().count(),
                byClass.entrySet().stream().map(each -> new Share(each.getKey(), each.getValue()))
                        .sorted(Comparator.comparingLong(share -> -share.bytes)).limit(MAX_CLASSES).toList());
    }
}
