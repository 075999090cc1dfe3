package com.basquin.boundary;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The tasks that requests have handed to pools and queues, and that have not started yet. */
public final class Handoffs {
    private static final int MAX_WAITING = 8192;
    private static final int MAX_PER_REQUEST = 64;
    private static final int STACKS_PER_REQUEST = 2;
    private static final StackTraceElement[] NO_STACK = {};
    private static final WeakIdentityMap<Object, Work.Handoff> WAITING = new WeakIdentityMap<>();
    /** The runs of which some task was not kept. */
    private static final Set<Ledger> WITH_GAPS = ConcurrentHashMap.newKeySet();

    /**
     * Stands in for the request of a task that is not known here. Most tasks start no thread, so to forget one is only
     * a loss once such tasks leave threads behind.
     */
    public static final Origin FORGOTTEN = new Origin("", -2, birth -> WITH_GAPS.forEach(run -> run.enter(birth)));

    private Handoffs() { }

    static void hand(Origin origin, Object task) {
        Work.Handoff known = WAITING.get(task);
        if (known != null && known.origin() == origin) {
            return; // a pool passing it on to its queue
        }
        int handed = origin.tasksHanded.incrementAndGet();
        if (handed > MAX_PER_REQUEST) {
            noteGap(origin);
            return;
        }
        if (WAITING.size() >= MAX_WAITING) {
            WAITING.values().forEach(forgotten -> noteGap(forgotten.origin()));
            WAITING.clear();
        }
        WAITING.put(task, new Work.Handoff(origin, task.getClass().getName(),
                handed <= STACKS_PER_REQUEST ? new Throwable().getStackTrace() : NO_STACK));
    }

    /** Null for a task that no request is known to have handed over. */
    static Work.Handoff find(Object task) {
        return WAITING.get(task);
    }

    public static Set<Origin> originsWaiting() {
        return WAITING.values().stream().map(Work.Handoff::origin).collect(Collectors.toSet());
    }

    static Work.Handoff take(Object task) {
        return WAITING.remove(task);
    }

    static void noteGap(Origin origin) {
        if (origin.ledger.listening()) {
            WITH_GAPS.add(origin.ledger);
        }
    }

    static boolean haveGaps() {
        return !WITH_GAPS.isEmpty();
    }

    /** For a run that has ended. */
    public static void forget(Ledger run) {
        WITH_GAPS.remove(run);
    }

    static int forgetCollected() {
        return WAITING.removeIf(task -> false);
    }
}
