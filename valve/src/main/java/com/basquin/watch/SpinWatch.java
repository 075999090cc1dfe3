package com.basquin.watch;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Origin;
import com.basquin.boundary.StackCounts;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import java.lang.management.ThreadInfo;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds threads that want a whole core and get nowhere: they never wait, never start another request or task, and
 * stay inside the same application code. Stacks are only taken from threads that already look like that.
 */
public final class SpinWatch {
    private static final long SPIN_NS = TimeUnit.SECONDS.toNanos(4);
    private static final double FULL_CORE = 0.6;
    /** A spinner on a crowded machine gets far less than a core. */
    private static final double SCRAPS = 0.01;
    private static final int MAX_SAMPLES = 24;
    private static final int MAX_ENDED = 64;

    private final Deque<Streak> ended = new ArrayDeque<>();
    private Map<Thread, Streak> streaks = new IdentityHashMap<>();

    /** Equal marks mean that the thread has neither waited nor taken on new work in between. */
    public record Mark(long waits, int serial) {
        static Mark of(Thread thread) {
            ThreadInfo info = Jvm.THREADS.getThreadInfo(Jvm.idOf(thread));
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
        private int sampleCount;
        private boolean seenInNativeCode;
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
            return untilNs - sinceNs >= SPIN_NS && suspect();
        }

        private void extend(long newCpuNs) {
            boolean busy = newCpuNs - cpuNs >= (System.nanoTime() - untilNs) * SCRAPS;
            boolean worthSampling = base == null || Stacks.runsApplication(base);
            cpuNs = newCpuNs;
            untilNs = System.nanoTime();
            if (busy && worthSampling && sampleCount < MAX_SAMPLES) {
                ThreadInfo info = Jvm.THREADS.getThreadInfo(Jvm.idOf(thread), Integer.MAX_VALUE);
                if (info != null) {
                    samples.add(info.getStackTrace(), 1);
                    base = base == null ? info.getStackTrace() : sharedBase(base, info.getStackTrace());
                    seenInNativeCode |= info.isInNative();
                    sampleCount++;
                }
            }
        }
    }

    /** The marks of the threads that are running now, to tell later which spins were there before a campaign. */
    public static Map<Long, Mark> runningNow() {
        return Arrays.stream(Jvm.liveThreads()).filter(thread -> thread.getState() == Thread.State.RUNNABLE)
                .collect(Collectors.toMap(Jvm::idOf, Mark::of, (first, second) -> first));
    }

    public synchronized void look() {
        Map<Thread, Streak> next = new IdentityHashMap<>();
        for (Thread thread : Jvm.liveThreads()) {
            Thread.State state = thread.getState();
            Streak streak = streaks.get(thread);
            boolean running = state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED && streak != null;
            if (!running || Jvm.isOwnThread(thread)) {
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
