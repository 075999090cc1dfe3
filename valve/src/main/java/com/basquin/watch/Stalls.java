package com.basquin.watch;

import com.basquin.below.Waits;
import com.basquin.boundary.Jvm;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Ledger;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** One campaign's view of the threads that are getting nowhere: spinning, deadlocked or hung. */
public final class Stalls {
    private static final int MAX_STACKS = 16;
    private static final int MAX_REPORTS = 32;
    private static final long HANG_LOOK_MS = 20;
    private static final long VERDICT_PATIENCE_NS = TimeUnit.MILLISECONDS.toNanos(1500);

    private final Stacks stacks;
    private final Ledger campaign;
    private final Map<Long, SpinWatch.Mark> runningAtStart = SpinWatch.runningNow();
    private final Set<Long> deadlockedAtStart = deadlockedIds();
    private final long startNs = System.nanoTime();
    private Set<Long> deadlockedBefore = Set.of();

    /** One thread's part in a stall. The route is -1 and the request null when it goes back to no request of ours. */
    public static final class Stall {
        public String kind;
        public String thread;
        public String site;
        public List<String> stack;
        public int route = -1;
        public String requestId;
        public boolean inRequest;
        public boolean active = true;
        /** It was like this before the campaign began. */
        public boolean inherited;
        /** It has not lasted long enough to tell. */
        public boolean pending;
        public Long ageMs;
        public Long lastedMs;
        public Double coreShare;
        public String waitsFor;
        /** The cause of the leak that has left it nothing to get. */
        public String drainedBy;
        public String task;
        public List<String> handedAt;
        public List<Stacks.Weighted> samples;
        /** The other threads of a deadlock, or the one that holds the lock in a hang. */
        public List<Stall> others;
    }

    /** The campaign is known by the ledger that its requests' origins carry. */
    public Stalls(Stacks stacks, Ledger campaign) {
        this.stacks = stacks;
        this.campaign = campaign;
    }

    public List<Stall> spins(SpinWatch watch) {
        return watch.suspects().stream().filter(streak -> streak.untilNs - startNs > 0 && !isForeign(streak.origin))
                .sorted(Comparator.comparingLong(streak -> streak.sinceNs - startNs)).limit(MAX_REPORTS)
                .map(this::describe).toList();
    }

    private boolean isForeign(Origin origin) {
        return origin != null && origin.ledger != campaign;
    }

    private Stall describe(SpinWatch.Streak streak) {
        Stall stall = new Stall();
        stall.kind = "spin";
        stall.thread = Jvm.nameOf(streak.thread);
        stall.samples = stacks.rank(streak.samples.snapshot(), MAX_STACKS);
        stall.stack = stall.samples.isEmpty() ? List.of() : stall.samples.get(0).stack();
        stall.site = stacks.site(streak.base());
        stall.inRequest = streak.inRequest;
        stall.active = streak.active;
        stall.pending = !streak.spinning();
        stall.inherited = streak.mark.equals(runningAtStart.get(Jvm.idOf(streak.thread)));
        stall.ageMs = (System.nanoTime() - streak.sinceNs) / 1_000_000;
        stall.lastedMs = (streak.untilNs - streak.sinceNs) / 1_000_000;
        stall.coreShare = streak.coreShare();
        attribute(stall, streak.origin, streak.handoff);
        return stall;
    }

    private void attribute(Stall stall, Origin origin, Work.Handoff handoff) {
        if (origin != null && !isForeign(origin)) {
            stall.route = origin.route;
            stall.requestId = origin.requestId;
        }
        if (handoff != null) {
            stall.task = handoff.task();
            stall.handedAt = stacks.describe(handoff.stack());
        }
    }

    /** The lock cycles that were there at the last call too; a timed wait makes a cycle that passes. */
    public synchronized List<Stall> deadlocks() {
        Set<Long> now = deadlockedIds();
        Set<Long> unreported = new TreeSet<>(now);
        List<Stall> cycles = new ArrayList<>();
        for (Long id : List.copyOf(unreported)) {
            List<ThreadInfo> cycle = unreported.contains(id) ? cycleFrom(id) : List.of();
            List<Long> members = cycle.stream().map(ThreadInfo::getThreadId).toList();
            if (!members.isEmpty() && unreported.containsAll(members) && cycles.size() < MAX_REPORTS) {
                unreported.removeAll(members);
                Stall stall = describeCycle(cycle);
                stall.pending = !deadlockedBefore.containsAll(members);
                cycles.add(stall);
            }
        }
        deadlockedBefore = now;
        return cycles;
    }

    /** The cycle that a thread is in or waits behind; empty when there is none. */
    private static List<ThreadInfo> cycleFrom(long id) {
        List<Long> visited = new ArrayList<>();
        List<ThreadInfo> chain = new ArrayList<>();
        long next = id;
        while (!visited.contains(next)) {
            ThreadInfo info = next <= 0 ? null : Jvm.THREADS.getThreadInfo(next, Integer.MAX_VALUE);
            if (info == null) {
                return List.of();
            }
            visited.add(next);
            chain.add(info);
            next = info.getLockOwnerId();
        }
        return chain.subList(visited.indexOf(next), chain.size());
    }

    private Stall describeCycle(List<ThreadInfo> cycle) {
        List<Stall> members = cycle.stream().map(this::describe)
                .sorted(Comparator.comparing((Stall member) -> member.route < 0)
                        .thenComparing(member -> !member.inRequest).thenComparing(member -> member.site))
                .toList();
        Stall stall = members.get(0);
        stall.kind = "deadlock";
        stall.others = members.subList(1, members.size());
        stall.site = members.stream().map(member -> member.site).distinct().sorted().collect(Collectors.joining(" "));
        stall.inherited = deadlockedAtStart.contains(cycle.get(0).getThreadId());
        return stall;
    }

    private Stall describe(ThreadInfo info) {
        Stall stall = new Stall();
        stall.thread = info.getThreadName();
        stall.stack = stacks.describe(info.getStackTrace());
        stall.site = stacks.site(info.getStackTrace());
        if (info.getLockOwnerName() != null) {
            stall.waitsFor = info.getLockName() + ", held by " + info.getLockOwnerName();
        }
        Jvm.liveThread(info.getThreadId()).map(Work::find).ifPresent(work -> attribute(stall, work));
        return stall;
    }

    private void attribute(Stall stall, Work work) {
        stall.inRequest = work.inRequest;
        attribute(stall, work.origin, work.handoff);
    }

    /** An asynchronous request for which no thread is working. The servlet may be null. */
    public Stall neverCompleted(Origin origin, String servlet, long sinceNs) {
        Stall stall = new Stall();
        stall.kind = "hang";
        stall.site = "";
        stall.stack = List.of();
        stall.inRequest = true;
        stall.ageMs = (System.nanoTime() - sinceNs) / 1_000_000;
        stall.waitsFor = "AsyncContext.complete(): it went asynchronous" + (servlet == null ? "" : " in " + servlet)
                + " and never completed, and no thread is working for it";
        attribute(stall, origin, null);
        return stall;
    }

    /** Why the thread of a request that has timed out does not return. */
    public Stall diagnose(Thread thread, SpinWatch watch) {
        List<ThreadInfo> cycle = cycleFrom(Jvm.idOf(thread));
        if (!cycle.isEmpty()) {
            return describeCycle(cycle);
        }
        Optional<SpinWatch.Streak> spin = watch.suspects().stream()
                .filter(streak -> streak.thread == thread && streak.active).findFirst();
        if (spin.isPresent()) {
            return describe(awaitVerdict(spin.get()));
        }
        ThreadInfo info = Jvm.THREADS.getThreadInfo(Jvm.idOf(thread), Integer.MAX_VALUE);
        Stall stall = new Stall();
        if (info == null) { // a virtual thread
            StackTraceElement[] stack = thread.getStackTrace();
            stall.thread = Jvm.nameOf(thread);
            stall.stack = stacks.describe(stack);
            stall.site = stacks.site(stack);
            Work work = Work.find(thread);
            if (work != null) {
                attribute(stall, work);
            }
        } else {
            stall = describe(info);
            ThreadInfo holder = info.getLockOwnerId() <= 0 ? null
                    : Jvm.THREADS.getThreadInfo(info.getLockOwnerId(), Integer.MAX_VALUE);
            stall.others = holder == null ? null : List.of(describe(holder));
        }
        stall.kind = "hang";
        addWait(stall, thread, info);
        return stall;
    }

    private static void addWait(Stall stall, Thread thread, ThreadInfo info) {
        Work work = Work.find(thread);
        Origin origin = work == null ? null : work.origin;
        stall.waitsFor = Waits.describe(thread, work,
                stall.waitsFor != null || info == null ? stall.waitsFor : info.getLockName());
        if (origin != null && work.taking.subject() != null) {
            Leases.wentWithout(origin, work.taking.subject(),
                    work.isAlone() || work.taking.sort == Resource.PERMIT);
        } else if (origin != null && LockSupport.getBlocker(thread) != null) {
            // It may have asked for a lock while the request that then lost it was still running.
            Leases.wentWithout(origin, LockSupport.getBlocker(thread), true);
        }
        stall.drainedBy = origin == null ? null : origin.drainedBy;
    }

    /** The default time-out falls just before a spin is certain. */
    private static SpinWatch.Streak awaitVerdict(SpinWatch.Streak streak) {
        long certainNs = streak.sinceNs + SpinWatch.SPIN_NS + VERDICT_PATIENCE_NS / 3;
        while (streak.active && !streak.spinning() && certainNs - System.nanoTime() > 0
                && certainNs - System.nanoTime() < VERDICT_PATIENCE_NS) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HANG_LOOK_MS));
        }
        return streak;
    }

    /** How many threads are running inside a method, at two looks in a row. */
    public long threadsRunningIn(String site) {
        List<Thread> first = SpinWatch.runningThreads().filter(thread -> runsIn(thread, site)).toList();
        if (!first.isEmpty()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HANG_LOOK_MS));
        }
        return first.stream().filter(thread -> runsIn(thread, site)).count();
    }

    private static boolean runsIn(Thread thread, String site) {
        return thread.getState() == Thread.State.RUNNABLE && Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> site.equals(frame.getClassName() + "." + frame.getMethodName()));
    }

    private static Set<Long> deadlockedIds() {
        long[] ids = Jvm.THREADS.findDeadlockedThreads();
        return ids == null ? Set.of() : Arrays.stream(ids).boxed().collect(Collectors.toSet());
    }
}
