package com.basquin.boundary;

/** One resource that a request brought about or took, and where. */
public abstract class Holding {
    /** Whether it should have been given back by now. */
    public enum Standing { TOO_EARLY, LOST, FINE }

    public final Origin origin;
    public final Resource resource;
    public final long atNs = System.nanoTime();

    volatile StackTraceElement[] stack;
    /** When a hook saw it given back; else 0. */
    volatile long releasedNs;

    Holding(Origin origin, Resource resource, StackTraceElement[] stack) {
        this.origin = origin;
        this.resource = resource;
        this.stack = stack;
    }

    /** Empty when it was not taken. */
    public StackTraceElement[] stack() {
        return stack;
    }

    /** Gives up its own stack for one from the same code, so that many take little memory. */
    public void shareStackOf(Holding sibling) {
        stack = sibling.stack;
    }

    /** For one that is no longer open. */
    public long lifeNs() {
        return (releasedNs == 0 ? System.nanoTime() : releasedNs) - atNs;
    }

    void release() {
        releasedNs = System.nanoTime() | 1;
    }

    public abstract String name();

    public abstract boolean open();

    /** It is overdue once it has outlived its grace, and all from its site that did end. */
    public abstract Standing standing(boolean overdue);

    /** How many requests must each have lost one like it before that is a leak, and not something made once. */
    public abstract int requestsForALeak();
}
