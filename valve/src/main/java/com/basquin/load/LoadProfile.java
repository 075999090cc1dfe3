package com.basquin.load;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Stacks;
import com.basquin.load.Snapshot.Awaited;
import com.basquin.load.Snapshot.Worker;
import com.basquin.watch.ProcessorUse;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Where the time of one stretch of load went, summed over its requests' threads. */
public final class LoadProfile {
    private static final int MAX_BOTTLENECKS = 64;
    private static final int REPORTED_BOTTLENECKS = 8;
    private static final int MAX_DEPENDENCIES = 32;
    private static final int STACKS_AT_ONCE = 4;
    private static final int MAX_DEPTH = 400;
    private static final Awaited CARRIERS = new Awaited(Snapshot.Sort.CARRIERS, "a carrier thread", 0);

    private final Stacks stacks;
    private final int workers;
    private final Map<Integer, Long> msByRoute = new HashMap<>();
    private final Map<Integer, StackTally> stacksByRoute = new HashMap<>();
    private final Map<Awaited, Bottleneck> bottlenecks = new HashMap<>();
    private final Map<String, Long> dependencies = new HashMap<>();
    private final CallTree calls = new CallTree();
    private final ProcessorUse processorsBefore = ProcessorUse.read();
    private final long gcMsBefore = Jvm.gcPauseMs();
    private final long startNs = System.nanoTime();
    private long fullMs;
    private int samples;

    record RouteTime(int route, long ms, List<Stacks.Weighted> stacks) { }

    /** For fullMs of its ms, every worker or carrier was taken. The processors' use is null where it is not known. */
    public record Report(long ms, int samples, int workers, long fullMs, long gcMs, int cores, ProcessorUse processors,
                         List<RouteTime> routes, List<Bottleneck.Report> bottlenecks, Map<String, Long> dependencies,
                         List<CallTree.Call> calls) { }

    /** The workers are those that the server may have, or 0 if it has no limit. */
    LoadProfile(Stacks stacks, int workers) {
        this.stacks = stacks;
        this.workers = workers;
    }

    /** The moment stands for so long. */
    void add(Snapshot now, long ms) {
        samples++;
        fullMs += workers > 0 && now.requests.size() >= workers - workers / 10 || !now.pinned.isEmpty() ? ms : 0;
        for (Worker request : now.requests) {
            msByRoute.merge(request.origin().route, ms, Long::sum);
            String dependency = request.dependency();
            if (dependency != null
                    && (dependencies.size() < MAX_DEPENDENCIES || dependencies.containsKey(dependency))) {
                dependencies.merge(dependency, ms, Long::sum);
            }
        }
        now.waiting.forEach((awaited, waiting) -> {
            if (awaited.sort() != Snapshot.Sort.CONDITION || waiting.size() > 1 || bottlenecks.containsKey(awaited)) {
                bottleneckOf(awaited).add(waiting, now.holdersOf(awaited), ms);
            }
        });
        if (!now.pinned.isEmpty()) {
            bottleneckOf(CARRIERS).add(List.of(), now.pinned, ms);
        }
    }

    private Bottleneck bottleneckOf(Awaited awaited) {
        if (bottlenecks.size() == MAX_BOTTLENECKS && !bottlenecks.containsKey(awaited)) {
            bottlenecks.values().remove(Collections.min(bottlenecks.values(),
                    Comparator.comparingLong(each -> each.waitedMs)));
        }
        return bottlenecks.computeIfAbsent(awaited, Bottleneck::new);
    }

    /** Takes the stacks of a few requests, and of a holder of what the first of them waits for. It stops the JVM. */
    void addStacks(Snapshot now, long ms) {
        List<Worker> chosen = new ArrayList<>(now.requests);
        Collections.shuffle(chosen, ThreadLocalRandom.current());
        chosen = new ArrayList<>(chosen.subList(0, Math.min(STACKS_AT_ONCE, chosen.size())));
        int count = chosen.size();
        Worker first = chosen.get(0);
        Awaited awaited = now.waiting.entrySet().stream()
                .filter(each -> each.getValue().stream().anyMatch(waiter -> waiter == first)).map(Map.Entry::getKey)
                .findFirst().orElse(now.pinned.isEmpty() ? null : CARRIERS);
        Bottleneck bottleneck = bottlenecks.get(awaited);
        List<Worker> holders = bottleneck == null ? List.of() : now.holdersOf(awaited);
        if (!holders.isEmpty()) {
            chosen.add(holders.get(ThreadLocalRandom.current().nextInt(holders.size())));
        }

        ThreadInfo[] infos = Jvm.THREADS.getThreadInfo(chosen.stream().mapToLong(each -> Jvm.idOf(each.thread()))
                .toArray(), MAX_DEPTH);
        for (int i = 0; i < infos.length; i++) {
            Worker worker = chosen.get(i);
            StackTraceElement[] frames = infos[i] == null ? worker.thread().getStackTrace() : infos[i].getStackTrace();
            boolean lostTheLock = i == count && infos[0] != null && infos[0].getLockOwnerId() > 0
                    && infos[0].getLockOwnerId() != Jvm.idOf(worker.thread());
            if (worker.hasMovedOn() || lostTheLock) {
                continue;
            }
            List<String> stack = stacks.describe(frames);
            if (i == count) {
                bottleneck.holders.add(stack, ms);
                continue;
            }
            long weight = ms * now.requests.size() / count;
            calls.add(stacks.describeWhole(frames), weight);
            stacksByRoute.computeIfAbsent(worker.origin().route, unused -> new StackTally()).add(stack, weight);
            boolean gotItMeanwhile = infos[i] != null && infos[i].getThreadState() == Thread.State.RUNNABLE;
            if (i == 0 && bottleneck != null && awaited != CARRIERS && !gotItMeanwhile) {
                bottleneck.waiters.add(stack, ms);
            }
        }
    }

    Report report() {
        ProcessorUse processors = ProcessorUse.read();
        List<RouteTime> routes = msByRoute.entrySet().stream().map(each -> new RouteTime(each.getKey(), each.getValue(),
                stacksByRoute.getOrDefault(each.getKey(), new StackTally()).report())).toList();
        Bottleneck carriers = bottlenecks.get(CARRIERS);
        List<Bottleneck.Report> longest = bottlenecks.values().stream().filter(Bottleneck::isContended)
                .sorted(Comparator.comparingLong(each -> each == carriers ? Long.MIN_VALUE : -each.waitedMs))
                .limit(REPORTED_BOTTLENECKS).map(Bottleneck::report).toList();
        return new Report((System.nanoTime() - startNs) / 1_000_000, samples, workers, fullMs,
                Jvm.gcPauseMs() - gcMsBefore, Runtime.getRuntime().availableProcessors(),
                processors == null || processorsBefore == null ? null : processors.since(processorsBefore), routes,
                longest, dependencies, calls.report());
    }
}
