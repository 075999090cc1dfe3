package faults;

import java.util.concurrent.TimeUnit;

/** A node of a tree that a bad edit has turned into a ring. */
final class Category {
    private static final long GIVE_UP_NANOS = TimeUnit.MINUTES.toNanos(3);

    private volatile Category parent;

    static Category ownGrandparent() {
        Category child = new Category();
        child.parent = new Category();
        child.parent.parent = child;
        return child;
    }

    /** Gives up in the end, so that a forgotten server doesn't keep a core for ever. */
    Category root() {
        long start = System.nanoTime();
        Category at = this;
        while (at.parent != null && System.nanoTime() - start < GIVE_UP_NANOS) {
            at = at.parent;
        }
        return at;
    }
}
