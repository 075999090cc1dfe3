package com.basquin.race;

import com.basquin.boundary.Origin;
import java.lang.ref.WeakReference;

/**
 * One watched call in the application's code. Only a write can be held, so it is worth holding where two requests on
 * two threads have written to one object.
 */
final class CallSite {
    static final long LONGEST_HOLD_MS = 200;

    private static final String INHERITED = "super.";
    private static final int REMEMBERED = 16;
    /** A locked object holds up everyone, so the holds begin short. */
    private static final long[] HOLDS_MS = {LONGEST_HOLD_MS / 8, LONGEST_HOLD_MS / 4, LONGEST_HOLD_MS / 2};
    private static final int HOLDS_IN_FOCUS = 2;

    /** As the hook gives it. */
    final String text;
    /** "shop.Cart.add", and the name of the method that it calls. */
    final String method;
    final String called;
    final boolean inherited;

    /** The last request that wrote to a shared object here; null if none has. */
    volatile Origin sharer;
    volatile boolean caught;

    private Write[] writes;
    private int holds;
    private int holdsInFocus;

    private static final class Write extends WeakReference<Object> {
        final Origin origin;
        final Thread thread = Thread.currentThread();

        Write(Object object, Origin origin) {
            super(object);
            this.origin = origin;
        }
    }

    CallSite(String text) {
        String[] parts = text.split("\t");
        this.text = text;
        method = parts[0] + "." + parts[1];
        inherited = parts[4].startsWith(INHERITED);
        called = parts[4].substring(inherited ? INHERITED.length() : 0);
    }

    /** Notes a write, and returns whether the object is shared. Threads race here, which at worst loses a note. */
    boolean isShared(Object object, Origin origin) {
        Write[] recent = writes == null ? new Write[REMEMBERED] : writes;
        writes = recent;
        int place = System.identityHashCode(object) % REMEMBERED;
        Write last = recent[place];
        if (last == null || !last.refersTo(object)) {
            recent[place] = new Write(object, origin);
            return false;
        }
        boolean shared = last.origin != origin && last.thread != Thread.currentThread();
        if (shared) {
            sharer = origin;
        }
        return shared;
    }

    synchronized boolean hasHoldsLeft(boolean inFocus) {
        return !caught && (inFocus ? holdsInFocus < HOLDS_IN_FOCUS : holds < HOLDS_MS.length);
    }

    /** How long to hold this time; 0 once it has had its turns. */
    synchronized long takeHoldMs(boolean inFocus) {
        if (!hasHoldsLeft(inFocus)) {
            return 0;
        }
        holdsInFocus += inFocus ? 1 : 0;
        return inFocus ? LONGEST_HOLD_MS : HOLDS_MS[holds++];
    }

    synchronized boolean wasHeld() {
        return holds + holdsInFocus > 0;
    }
}
