package com.basquin.watch;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Origin;
import com.basquin.boundary.StackCounts;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.VirtualThreads;
import com.basquin.boundary.Work;
import java.lang.management.ThreadInfo;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds threads that want a whole core and get nowhere: they never wait, never start another request or task, and
 * stay inside the same application code. Stacks are only taken from threads that already look like that.
 */
public final class SpinWatch {
    /** A computation that ends sooner is only slow. */
    static final long SPIN_NS = TimeUnit.SECONDS.toNanos(10);
    /** On a busy machine a short computation takes long, so it must also have had this much of the processors. */
    private static final long SPIN_CPU_NS = TimeUnit.SECONDS.toNanos(6);
    private static final double FULL_CORE = 0.6;
    /** A spinner on a crowded machine gets far less than a core. */
    private static final double SCRAPS = 0.01;
    private static final int MAX_SAMPLES = 24;
    private static final int MAX_ENDED = 64;
    private static final int RECENT_LOOKS = 8;

    private final Deque<Streak> ended = new ArrayDeque<>();
    private final Deque<Set<Long>> recentlyMounted = new ArrayDeque<>();
    private Map<Thread, Streak> streaks = new IdentityHashMap<>();
    private Map<Long, VirtualThreads.Mount> mounts = Map.of();
    private Map<Thread, Long> carrierCpuNs = Map.of();

    /** Equal marks mean that the thread has neither waited nor taken on new work in between. */
    public record Mark(long waits, int serial) {
        static Mark of(Thread thread) {
            ThreadInfo info = Jvm.THREADS.getThreadInfo(Jvm.idOf(thread)); // null for a virtual thread
            Work work = Work.find(thread);
            return new Mark(info == null ? -1 : info.getWaitedCount(), work == null ? 0 : work.serial);
        }
    }

    /** One thread's unbroken run. */
    public static final class Streak {
        public final Thread thread;
        public final Mark mark;
        public final Origin origin;
        public final Work.Handoff handoff;
        public final boolean inRequest;
        public final long sinceNs = System.nanoTime();
        public final StackCounts samples = new StackCounts();
        public volatile long untilNs = sinceNs;
        public volatile boolean active = true;

        private final long firstCpuNs;
        private long cpuNs;
        /** What it and the other suspects in the same code have used, since many spinners starve each other. */
        private volatile long crowdCpuNs;
        private int sampleCount;
        private boolean seenInNativeCode;
        private boolean seenYielding;
        /** The outermost frames, which all samples share. */
        private StackTraceElement[] base;

        Streak(Thread thread, Mark mark, long cpuNs) {
            Work work = Work.find(thread);
            this.thread = thread;
            this.mark = mark;
            this.origin = work == null ? null : work.origin;
            this.handoff = work == null ? null : work.handoff;
            this.inRequest = work != null && work.inRequest;
            this.firstCpuNs = cpuNs;
            this.cpuNs = cpuNs;
        }

        public double coreShare() {
            return (cpuNs - firstCpuNs) / (double) Math.max(1, untilNs - sinceNs);
        }

        public StackTraceElement[] base() {
            return base.clone();
        }

        /** Runnable and outside native code, a thread wants a core whether or not it gets one. */
        public boolean suspect() {
            return sampleCount > 0 && Stacks.runsApplication(base)
                    && coreShare() >= (seenInNativeCode ? FULL_CORE : SCRAPS);
        }

        public boolean spinning() {
            return untilNs - sinceNs >= SPIN_NS && crowdCpuNs >= SPIN_CPU_NS && suspect();
        }

        private void extend(long newCpuNs) {
            boolean busy = newCpuNs - cpuNs >= (System.nanoTime() - untilNs) * SCRAPS;
            boolean worthSampling = base == null || Stacks.runsApplication(base);
            cpuNs = newCpuNs;
            untilNs = System.nanoTime();
            if (busy && worthSampling && sampleCount < MAX_SAMPLES) {
                sample();
            }
        }

        private void sample() {
            ThreadInfo info = Jvm.THREADS.getThreadInfo(Jvm.idOf(thread), Integer.MAX_VALUE);
            StackTraceElement[] stack = info != null ? info.getStackTrace() : thread.getStackTrace();
            if (stack.length > 0) {
                samples.add(stack, 1);
                base = base == null ? stack : sharedBase(base, stack);
                seenInNativeCode |= (info != null ? info.isInNative() : stack[0].isNativeMethod())
                        && !Stacks.passesThrough(stack, "java.lang.Thread", "yield");
                sampleCount++;
            }
        }

        private boolean yields() {
            seenYielding = seenYielding || Stacks.passesThrough(thread.getStackTrace(), "java.lang.Thread", "yield");
            return seenYielding;
        }
    }

    /** The marks of the threads that are running now, to tell later which spins were there before a campaign. */
    public static Map<Long, Mark> runningNow() {
        return runningThreads().collect(Collectors.toMap(Jvm::idOf, Mark::of, (first, second) -> first));
    }

    /** The runnable platform threads, and the virtual ones that are on a carrier. */
    static Stream<Thread> runningThreads() {
        Thread[] live = Jvm.liveThreads();
        return Stream.concat(Arrays.stream(live).filter(thread -> thread.getState() == Thread.State.RUNNABLE),
                VirtualThreads.mounted(live).keySet().stream().flatMap(id -> VirtualThreads.find(id).stream()));
    }

    public synchronized void look() {
        Map<Thread, Streak> next = new IdentityHashMap<>();
        Thread[] live = Jvm.liveThreads();
        lookAtPlatformThreads(live, next);
        lookAtVirtualThreads(live, next);
        next.values().stream().filter(Streak::suspect)
                .collect(Collectors.groupingBy(streak -> Stacks.innermostApplicationFrames(streak.base, 1).get(0)
                        .getClassName()))
                .values().forEach(crowd -> {
                    long usedNs = crowd.stream().mapToLong(streak -> streak.cpuNs - streak.firstCpuNs).sum();
                    crowd.forEach(streak -> streak.crowdCpuNs = Math.max(streak.crowdCpuNs, usedNs));
                });
        for (Streak over : streaks.values()) {
            over.active = false;
            if (over.spinning()) {
                ended.addLast(over);
            }
        }
        while (ended.size() > MAX_ENDED) {
            ended.removeFirst();
        }
        streaks = next;
    }

    private void lookAtPlatformThreads(Thread[] live, Map<Thread, Streak> next) {
        for (Thread thread : live) {
            Thread.State state = thread.getState();
            Streak streak = streaks.get(thread);
            boolean running = state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED && streak != null;
            if (!running || Jvm.isOwnThread(thread) || VirtualThreads.isCarrier(thread)) {
                continue;
            }
            Mark mark = Mark.of(thread);
            long cpuNs = Jvm.THREADS.getThreadCpuTime(Jvm.idOf(thread));
            if (streak != null && streak.mark.equals(mark) && cpuNs > streak.cpuNs) {
                streak.extend(cpuNs);
                next.put(thread, streaks.remove(thread));
            } else if (cpuNs >= 0) {
                next.put(thread, new Streak(thread, mark, cpuNs));
            }
        }
    }

    /**
     * A virtual thread has no counters, but it keeps its carrier until it waits or yields, so the carrier's are its
     * own meanwhile. One that yields goes from carrier to carrier, and is taken to use what the busiest does.
     */
    private void lookAtVirtualThreads(Thread[] live, Map<Thread, Streak> next) {
        Map<Long, VirtualThreads.Mount> before = mounts;
        mounts = VirtualThreads.mounted(live);
        Map<Thread, Long> spentNs = carrierCpuSinceLastLook(live);
        for (Streak streak : List.copyOf(streaks.values())) {
            Thread thread = streak.thread;
            if (!VirtualThreads.isVirtual(thread) || !streak.mark.equals(Mark.of(thread))) {
                continue;
            }
            VirtualThreads.Mount mount = mounts.get(Jvm.idOf(thread));
            boolean stayed = mount != null && mount.equals(before.get(Jvm.idOf(thread)));
            long cpuNs = stayed ? spentNs.getOrDefault(mount.carrier(), 0L)
                    : thread.getState() == Thread.State.RUNNABLE && streak.yields()
                            ? spentNs.values().stream().max(Long::compare).orElse(0L) : 0;
            if (cpuNs > 0) {
                streak.extend(streak.cpuNs + cpuNs);
                next.put(thread, streaks.remove(thread));
            }
        }
        // Finding a thread by its id is costly, so that waits until it has been on a carrier at two recent looks.
        Set<Long> followed = next.keySet().stream().map(Jvm::idOf).collect(Collectors.toSet());
        mounts.keySet().stream().filter(id -> !followed.contains(id))
                .filter(id -> recentlyMounted.stream().anyMatch(ids -> ids.contains(id)))
                .flatMap(id -> VirtualThreads.find(id).stream())
                .forEach(thread -> next.put(thread, new Streak(thread, Mark.of(thread), 0)));
        recentlyMounted.addLast(mounts.keySet());
        if (recentlyMounted.size() > RECENT_LOOKS) {
            recentlyMounted.removeFirst();
        }
    }

    private Map<Thread, Long> carrierCpuSinceLastLook(Thread[] live) {
        Map<Thread, Long> before = carrierCpuNs;
        Map<Thread, Long> spentNs = new IdentityHashMap<>();
        carrierCpuNs = new IdentityHashMap<>();
        for (Thread thread : live) {
            if (VirtualThreads.isCarrier(thread)) {
                long cpuNs = Jvm.THREADS.getThreadCpuTime(Jvm.idOf(thread));
                carrierCpuNs.put(thread, cpuNs);
                spentNs.put(thread, cpuNs - before.getOrDefault(thread, cpuNs));
            }
        }
        return spentNs;
    }

    /** For each carrier that a suspect holds, how long that one has been at it. */
    synchronized Map<ForkJoinWorkerThread, Long> heldCarriersNs() {
        Map<ForkJoinWorkerThread, Long> held = new IdentityHashMap<>();
        for (Streak streak : streaks.values()) {
            VirtualThreads.Mount mount = mounts.get(Jvm.idOf(streak.thread));
            if (mount != null && streak.suspect() && !streak.seenYielding) {
                held.put(mount.carrier(), streak.untilNs - streak.sinceNs);
            }
        }
        return held;
    }

    /** The spins, present and past, and the threads that may yet turn out to spin. */
    public synchronized List<Streak> suspects() {
        return Stream.concat(streaks.values().stream().filter(Streak::suspect), ended.stream()).toList();
    }

    private static StackTraceElement[] sharedBase(StackTraceElement[] one, StackTraceElement[] other) {
        int shared = 0;
        while (shared < Math.min(one.length, other.length)
                && sameMethod(one[one.length - 1 - shared], other[other.length - 1 - shared])) {
            shared++;
        }
        return Arrays.copyOfRange(one, one.length - shared, one.length);
    }

    private static boolean sameMethod(StackTraceElement one, StackTraceElement other) {
        return one.getClassName().equals(other.getClassName()) && one.getMethodName().equals(other.getMethodName());
    }
}
