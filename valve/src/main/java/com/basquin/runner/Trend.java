package com.basquin.runner;

import com.basquin.watch.Gauges;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The slow gauges at checkpoints of a run. With one target there is no route to find, only a curve to judge. */
final class Trend {
    private static final int RISES_FOR_A_LEAK = 4;
    private static final int MAX_POINTS = 64;

    private final List<Point> points = new ArrayList<>();

    private record Point(long iterations, Gauges gauges) { }

    /** The curve has pairs of iterations and rise, both from its start. */
    record Growth(String kind, List<List<Long>> curve) { }

    void add(long iterations, Gauges gauges) {
        if (points.size() == MAX_POINTS) {
            points.remove(0);
        }
        points.add(new Point(iterations, gauges));
    }

    /** The gauges of the latest checkpoint, of which there must be one. */
    Gauges latest() {
        return points.get(points.size() - 1).gauges();
    }

    void clear() {
        points.clear();
    }

    boolean heapMeasured() {
        return !points.isEmpty() && points.stream().allMatch(point -> point.gauges().retainedBytes != null);
    }

    boolean hasEnoughPoints() {
        return points.size() > RISES_FOR_A_LEAK;
    }

    /** A fast run can be over while the JVM's other threads are still loading classes. */
    boolean isSettled() {
        return hasEnoughPoints() && classGrowth().isEmpty();
    }

    /** The gauges that were still climbing at the end. Leaked classes and descriptors hold some heap too. */
    List<Growth> growth() {
        List<Growth> found = new ArrayList<>();
        judge("descriptor-leak", gauges -> gauges.descriptors, 4).ifPresent(found::add);
        classGrowth().ifPresent(found::add);
        if (found.isEmpty()) {
            judge("retention", gauges -> gauges.retainedBytes, 96 * 1024).ifPresent(found::add);
        }
        return found;
    }

    private Optional<Growth> classGrowth() {
        return judge("class-leak", gauges -> gauges.classes, 8);
    }

    private Optional<Growth> judge(String kind, Function<Gauges, Long> gauge, long noise) {
        if (!hasEnoughPoints() || points.stream().anyMatch(point -> gauge.apply(point.gauges()) == null)) {
            return Optional.empty();
        }
        Point first = points.get(0);
        List<List<Long>> curve = points.stream().map(point -> List.of(point.iterations() - first.iterations(),
                gauge.apply(point.gauges()) - gauge.apply(first.gauges()))).toList();
        boolean climbing = IntStream.range(curve.size() - RISES_FOR_A_LEAK, curve.size())
                .allMatch(i -> curve.get(i).get(1) - curve.get(i - 1).get(1) > noise);
        return climbing ? Optional.of(new Growth(kind, curve)) : Optional.empty();
    }
}
