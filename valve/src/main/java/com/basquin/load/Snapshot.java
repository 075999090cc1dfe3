package com.basquin.load;

import com.basquin.below.Waits;
import com.basquin.boundary.Handoffs;
import com.basquin.boundary.Jvm;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Ledger;
import com.basquin.boundary.Origin;
import com.basquin.boundary.VirtualThreads;
import com.basquin.boundary.Work;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** What one campaign's threads are doing at one moment. Taking it does not stop the JVM. */
final class Snapshot {
    final List<Worker> requests = new ArrayList<>();
    final Map<Awaited, List<Worker>> waiting = new HashMap<>();
    /** Virtual threads that wait and keep their carriers meanwhile, if they have all of those. */
    final List<Worker> pinned = new ArrayList<>();

    private final List<Worker> helpers = new ArrayList<>();
    private final Map<Awaited, Long> owners = new HashMap<>();
    private final Map<Awaited, Object> pools = new HashMap<>();
    private Set<Origin> withQueuedTasks;

    enum Sort { LOCK, POOL, CONDITION, EXECUTOR, CARRIERS }

    /** It is known by its hash, so that it is not kept alive. */
    record Awaited(Sort sort, String name, int hash) { }

    /** The origin is null for a lock's owner that does not work for us. The dependency is null unless it is in one. */
    record Worker(Thread thread, Work work, int serial, Origin origin, boolean running, String dependency) {
        static Worker of(Thread thread, Work work, Origin origin) {
            return new Worker(thread, work, work == null ? 0 : work.serial, origin,
                    thread.getState() == Thread.State.RUNNABLE, work == null ? null : Waits.dependencyOf(work));
        }

        boolean hasMovedOn() {
            return work != null && (work.serial != serial || origin != null && work.origin != origin);
        }
    }

    Snapshot(Ledger campaign) {
        Work.threads().forEach(thread -> {
            Work work = Work.find(thread);
            Origin origin = work == null ? null : work.origin;
            if (origin != null && origin.ledger == campaign) {
                (work.inRequest ? requests : helpers).add(Worker.of(thread, work, origin));
            }
        });
        List<Worker> idle = requests.stream().filter(request -> !request.running()).toList();
        ThreadInfo[] infos = Jvm.THREADS.getThreadInfo(idle.stream().mapToLong(each -> Jvm.idOf(each.thread()))
                .toArray());
        for (int i = 0; i < infos.length; i++) {
            Awaited awaited = idle.get(i).origin().drainedBy == null ? awaitedBy(idle.get(i), infos[i]) : null;
            if (awaited != null) {
                waiting.computeIfAbsent(awaited, unused -> new ArrayList<>()).add(idle.get(i));
            }
        }
        findPinned(idle.stream().filter(request -> VirtualThreads.isVirtual(request.thread())).toList());
    }

    /** Null for a sleep, for a wait that is this request's alone, and for what a leak has taken. */
    private Awaited awaitedBy(Worker request, ThreadInfo info) {
        Object pool = request.work().taking.subject();
        if (pool != null) {
            Awaited awaited = new Awaited(Sort.POOL, Waits.nameOfPool(request.work(), pool),
                    System.identityHashCode(pool));
            pools.put(awaited, pool);
            return Leases.areLeftFrom(pool, request.origin()) ? null : awaited;
        }
        Object blocker = LockSupport.getBlocker(request.thread());
        String type = blocker != null ? blocker.getClass().getName()
                : info != null && info.getLockInfo() != null ? info.getLockInfo().getClassName() : null;
        Thread.State state = info == null ? request.thread().getState() : info.getThreadState();
        if (type == null) { // the JVM does not say which monitor a virtual thread wants
            return state == Thread.State.BLOCKED ? new Awaited(Sort.LOCK, "a monitor", request.origin().route) : null;
        }
        int hash = blocker == null ? info.getLockInfo().getIdentityHashCode() : System.identityHashCode(blocker);
        if (blocker == null ? state != Thread.State.BLOCKED : type.endsWith("$ConditionObject")) {
            return new Awaited(Sort.CONDITION, "something from a shared queue", hash);
        }
        if (blocker != null && !type.startsWith("java.util.concurrent.locks.")) {
            return waitsForAThread(request) ? new Awaited(Sort.EXECUTOR, "a thread of an executor",
                    request.origin().route) : null;
        }
        Awaited lock = new Awaited(Sort.LOCK, blocker == null ? "the monitor of a " + type : Waits.nameOf(type), hash);
        if (info != null && info.getLockOwnerId() > 0) {
            owners.put(lock, info.getLockOwnerId());
        }
        return lock;
    }

    /** Its task has not begun, and those of others have. */
    private boolean waitsForAThread(Worker request) {
        withQueuedTasks = withQueuedTasks == null ? Handoffs.originsWaiting() : withQueuedTasks;
        return withQueuedTasks.contains(request.origin())
                && helpers.stream().noneMatch(helper -> helper.origin() == request.origin())
                && helpers.stream().anyMatch(helper -> helper.origin().route == request.origin().route);
    }

    private void findPinned(List<Worker> idleVirtual) {
        Map<Long, VirtualThreads.Mount> mounts = idleVirtual.isEmpty() ? Map.of()
                : VirtualThreads.mounted(Jvm.liveThreads());
        List<Worker> mounted = idleVirtual.stream().filter(each -> mounts.containsKey(Jvm.idOf(each.thread())))
                .toList();
        if (!mounted.isEmpty()
                && mounted.size() >= mounts.values().iterator().next().carrier().getPool().getParallelism()) {
            pinned.addAll(mounted);
        }
    }

    /** Where nothing says who has it, they are the requests of the waiters' routes that do not wait for it. */
    List<Worker> holdersOf(Awaited awaited) {
        Long owner = owners.get(awaited);
        List<Worker> waiters = waiting.getOrDefault(awaited, List.of());
        if (owner != null) {
            return Work.threads().filter(thread -> Jvm.idOf(thread) == owner).findFirst()
                    .or(() -> Jvm.liveThread(owner)).map(this::workerOn).stream().toList();
        }
        return switch (awaited.sort()) {
            case CARRIERS -> pinned;
            case POOL -> requests.stream().filter(each -> Leases.holds(each.work(), each.origin(), pools.get(awaited)))
                    .toList();
            default -> (awaited.sort() == Sort.EXECUTOR ? helpers : requests).stream().filter(each ->
                    waiters.stream().noneMatch(waiter -> waiter == each)
                    && waiters.stream().anyMatch(waiter -> waiter.origin().route == each.origin().route)).toList();
        };
    }

    private Worker workerOn(Thread thread) {
        return requests.stream().filter(request -> request.thread() == thread).findFirst()
                .orElseGet(() -> Worker.of(thread, Work.find(thread), null));
    }

    int poolUsers() {
        return (int) requests.stream().filter(each -> Leases.holds(each.work(), each.origin(), null)).count();
    }

    int poolWaiters() {
        return waiting.entrySet().stream().filter(each -> each.getKey().sort() == Sort.POOL)
                .mapToInt(each -> each.getValue().size()).sum();
    }
}
