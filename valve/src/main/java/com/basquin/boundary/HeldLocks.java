package com.basquin.boundary;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock.ReadLock;
import java.util.concurrent.locks.ReentrantReadWriteLock.WriteLock;

/**
 * The locks that one thread has asked for in its current request or task. A lock knows who holds it, so no unlock needs
 * watching: at the end, each is asked.
 */
public final class HeldLocks {
    private static final int MAX_LOCKS = 32;
    private static final int STACKS_PER_TASK = 4;

    private final List<Asked> asked = new ArrayList<>();
    private int stacks;
    /** Set when it asks for a lock that an earlier request never released. */
    private volatile Object lostLock;
    private Thread blocked;

    private static final class Asked {
        Object lock;
        int holdsBefore;
        String site;
        Throwable where;
    }

    /** A read lock tells its holds only to the lock that it is half of. */
    private static final class Inside {
        static final Field OF_PLAIN = syncOf(ReentrantLock.class);
        static final Field OF_READ = syncOf(ReadLock.class);
        static final Field OF_WRITE = syncOf(WriteLock.class);
        static final Method READ_HOLDS = readHolds();

        private static Field syncOf(Class<?> type) {
            try {
                NativeAgent.export(type.getModule(), type.getPackageName(), Inside.class.getModule(), true);
                Field field = type.getDeclaredField("sync");
                field.setAccessible(true);
                return field;
            } catch (NoSuchFieldException changed) {
                throw new IllegalStateException(changed);
            }
        }

        private static Method readHolds() {
            try {
                Method method = OF_READ.getType().getDeclaredMethod("getReadHoldCount");
                method.setAccessible(true);
                return method;
            } catch (NoSuchMethodException changed) {
                throw new IllegalStateException(changed);
            }
        }
    }

    /** Just before the call at that site. */
    public void asking(Work work, Object lock, String site) {
        Origin origin = work.origin;
        int holds = origin == null ? -1 : holdsOf(lock);
        if (holds < 0) {
            return;
        }
        if (holds == 0 && Leases.anyLeft()) {
            List<Lease> left = Leases.leftFrom(stateOf(lock), origin);
            // Readers do not hold each other up.
            if (left.stream().anyMatch(
                    lease -> !(lock instanceof ReadLock && lease.name().equals(ReadLock.class.getName())))) {
                Leases.blame(origin, left);
                blocked = Thread.currentThread();
                lostLock = stateOf(lock);
            }
        }
        Asked entry = entryFor(lock, holds);
        if (entry != null && holds <= entry.holdsBefore) {
            entry.site = site;
            entry.where = origin.ledger.isOwn(site) && stacks++ < STACKS_PER_TASK ? work.trace() : null;
        }
    }

    private Asked entryFor(Object lock, int holds) {
        for (int i = asked.size() - 1; i >= 0; i--) {
            if (asked.get(i).lock == lock) {
                return asked.get(i);
            }
        }
        if (asked.size() == MAX_LOCKS && !asked.removeIf(each -> holdsOf(each.lock) <= each.holdsBefore)) {
            return null;
        }
        Asked entry = new Asked();
        entry.lock = lock;
        entry.holdsBefore = holds;
        asked.add(entry);
        return entry;
    }

    /** The request or task is over, and only this thread could have unlocked what it still holds. */
    void settle(Work work) {
        for (int i = 0; i < asked.size(); i++) {
            Asked each = asked.get(i);
            Lease lease = holdsOf(each.lock) <= each.holdsBefore ? null
                    : Leases.begin(work, Resource.LOCK, each.lock, stateOf(each.lock), false);
            if (lease != null) {
                String[] site = each.site.split("\t");
                lease.stack = new StackTraceElement[] {
                    new StackTraceElement(site[0], site[1], site[2], Integer.parseInt(site[3]))};
                lease.taken = each.where;
                Leases.keep(work, lease);
            }
        }
    }

    void forget() {
        asked.clear();
        stacks = 0;
        if (lostLock != null) {
            lostLock = null;
            blocked = null;
        }
    }

    /** Whether it is parked on such a lock. Any thread may ask. */
    boolean isWaiting() {
        Object lock = lostLock;
        Thread thread = blocked;
        return lock != null && thread != null && LockSupport.getBlocker(thread) == lock;
    }

    /** By this thread; -1 for a lock that does not say. */
    private static int holdsOf(Object lock) {
        try {
            return lock instanceof ReentrantLock plain ? plain.getHoldCount()
                    : lock instanceof WriteLock write ? write.getHoldCount()
                    : lock instanceof ReadLock ? (Integer) Inside.READ_HOLDS.invoke(stateOf(lock)) : -1;
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    /** The same object for both halves of a read-write lock. */
    private static Object stateOf(Object lock) {
        try {
            return (lock instanceof ReadLock ? Inside.OF_READ
                    : lock instanceof WriteLock ? Inside.OF_WRITE : Inside.OF_PLAIN).get(lock);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
