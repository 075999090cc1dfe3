package com.basquin.runner;

import com.basquin.run.Run;
import com.basquin.watch.Gauges;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Gives a run that was too short for a trend its checkpoints, from batches of further, unmeasured iterations. */
final class ExtraCheckpoints {
    /** A leak of 200 bytes an iteration rises above the noise in a batch of this size. */
    private static final int MAX_BATCH_ITERATIONS = 500;
    private static final long MAX_BATCH_NS = TimeUnit.SECONDS.toNanos(1);
    /** A curve that climbs is followed this far, since a cache stops climbing once it is full. */
    private static final int MAX_BATCHES = 16;
    /** A batch may take one part in so many of the heap and the descriptors that are free. */
    private static final int PARTS_OF_HEADROOM = 16;

    private final Run run;
    private final Trend trend;
    private final BooleanSupplier iteration;
    private final long limitNs = TimeUnit.MILLISECONDS.toNanos(Long.getLong("basquin.triageMs", 60_000));
    private long iterations;

    /** The iteration returns false when no other may follow. */
    ExtraCheckpoints(Run run, Trend trend, BooleanSupplier iteration) {
        this.run = run;
        this.trend = trend;
        this.iteration = iteration;
    }

    /** Returns why it ended. That is the reason to give if the trend still lacks points. */
    String take() {
        if (limitNs <= 0) {
            return "the run was too short for a trend";
        }
        long startNs = System.nanoTime();
        trend.clear(); // those points were too close together to show a small leak
        trend.add(0, run.collect(false));
        long riseBytes = 0;
        for (int batch = 0; batch < MAX_BATCHES && (!trend.hasEnoughPoints() || !trend.growth().isEmpty()); batch++) {
            Gauges before = trend.latest();
            if (System.nanoTime() - startNs >= limitNs) {
                return "the time for further iterations ran out before there was a trend";
            }
            if (freeBytes(before) - 2 * riseBytes < before.maxHeapBytes / 8 || freeDescriptors(before) < 64) {
                return "too little of the heap or the descriptors was free for further iterations";
            }
            if (!runBatch(before)) {
                return "further iterations left the target unclean, or were stopped";
            }
            trend.add(iterations, run.collect(false));
            riseBytes = Math.max(0, freeBytes(before) - freeBytes(trend.latest()));
        }
        return "";
    }

    private boolean runBatch(Gauges before) {
        long endNs = System.nanoTime() + Math.min(MAX_BATCH_NS, limitNs / 8);
        long ceilingBytes = usedBytes() + freeBytes(before) / PARTS_OF_HEADROOM;
        long end = iterations + Math.min(MAX_BATCH_ITERATIONS, freeDescriptors(before) / PARTS_OF_HEADROOM);
        do {
            iterations++;
            if (!iteration.getAsBoolean()) {
                return false;
            }
        } while (iterations < end && System.nanoTime() - endNs < 0 && usedBytes() < ceilingBytes);
        return true;
    }

    /** With garbage, so it is never less than what is retained. */
    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static long freeBytes(Gauges gauges) {
        return gauges.maxHeapBytes - (gauges.retainedBytes != null ? gauges.retainedBytes : usedBytes());
    }

    private static long freeDescriptors(Gauges gauges) {
        return gauges.descriptors == null ? Long.MAX_VALUE : gauges.maxDescriptors - gauges.descriptors;
    }
}
