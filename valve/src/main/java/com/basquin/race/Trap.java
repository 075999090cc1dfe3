package com.basquin.race;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Work;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * A request that is held just before it writes to an object. If another thread reaches a call on that object meanwhile,
 * nothing keeps the two apart. From then on our requests take turns at it, so that the race does not happen.
 */
final class Trap {
    private static final long POLL_NS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final long LOOK_NS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long TURN_NS = TimeUnit.SECONDS.toNanos(1);
    private static final Visitor NOBODY = new Visitor(null, false, null, null, null);

    final Object object;
    final String type;
    final Visitor held;

    /** Null while the request is held, and NOBODY if it was let go alone. */
    private final AtomicReference<Visitor> second = new AtomicReference<>();
    private final AtomicReference<Turn> inside = new AtomicReference<>();

    /** The origin is null for a thread that does not work for us. */
    record Visitor(CallSite site, boolean writes, Origin origin, String thread, StackTraceElement[] stack) {
        static Visitor here(CallSite site, boolean writes, Origin origin) {
            return new Visitor(site, writes, origin, Jvm.nameOf(Thread.currentThread()),
                    new Throwable().getStackTrace()); // now, since its lines are lost when the hooks come out
        }
    }

    private record Turn(Work work, int serial, boolean inRequest, CallSite site) {
        /** A call that throws does not say that it has ended. */
        boolean isOver() {
            return work.serial != serial || work.inRequest != inRequest;
        }
    }

    Trap(Object object, String type, Visitor held) {
        this.object = object;
        this.type = type;
        this.held = held;
    }

    /** The thread that proved the race; null if none has. */
    Visitor proof() {
        Visitor visitor = second.get();
        return visitor == NOBODY ? null : visitor;
    }

    /** On the held thread. Returns whether the race was proved, and this thread then has its turn. */
    boolean hold(Work work, long ms) {
        long startNs = System.nanoTime();
        long lookedNs = startNs;
        while (second.get() == null && System.nanoTime() - startNs < TimeUnit.MILLISECONDS.toNanos(ms)) {
            LockSupport.parkNanos(POLL_NS);
            if (System.nanoTime() - lookedNs > LOOK_NS) {
                lookedNs = System.nanoTime();
                if (blocksMostRequests()) {
                    break;
                }
            }
        }
        if (second.compareAndSet(null, NOBODY)) {
            return false;
        }
        takeTurn(work, held.site(), true);
        return true;
    }

    /** They wait for a lock that this thread has, so holding it for longer brings none of them here. */
    private static boolean blocksMostRequests() {
        long own = Jvm.idOf(Thread.currentThread());
        long[] others = Work.threads().filter(thread -> isOurRequest(Work.find(thread)))
                .mapToLong(Jvm::idOf).filter(id -> id != own).toArray();
        long blocked = Arrays.stream(Jvm.THREADS.getThreadInfo(others))
                .filter(info -> info != null && info.getLockOwnerId() == own).count();
        return 4 * blocked > 3L * others.length;
    }

    private static boolean isOurRequest(Work work) {
        return work != null && work.inRequest && work.origin != null;
    }

    /** On any other thread, just before its call. Only a request of ours may be made to wait. */
    void arrive(Work work, CallSite site, boolean writes, Origin ours) {
        if (second.get() == NOBODY) {
            return;
        }
        // The turn comes first, since the held thread goes on as soon as it sees the proof.
        takeTurn(work, site, ours != null && work.inRequest);
        if (second.get() == null) {
            second.compareAndSet(null, Visitor.here(site, writes, ours));
        }
    }

    private void takeTurn(Work work, CallSite site, boolean mayWait) {
        Turn mine = new Turn(work, work.serial, work.inRequest, site);
        for (long startNs = System.nanoTime();; LockSupport.parkNanos(POLL_NS)) {
            Turn other = inside.get();
            boolean free = other == null || other.isOver() || System.nanoTime() - startNs > TURN_NS;
            if (free ? inside.compareAndSet(other, mine) : other.work() == work || !mayWait) {
                return;
            }
        }
    }

    /** The call at that site has returned. */
    void leave(Object site) {
        Turn turn = inside.get();
        if (turn != null && turn.site().text.equals(site) && turn.work() == Work.current()) {
            inside.compareAndSet(turn, null);
        }
    }
}
