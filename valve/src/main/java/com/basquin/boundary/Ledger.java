package com.basquin.boundary;

/** Hears of what one run's requests leave open: threads, executors, connections, locks and the like. */
@FunctionalInterface
public interface Ledger {
    void enter(Holding holding);

    /** A thread or an executor was created, and an error of ours kept it from being recorded. */
    default void missed() { }

    /** False once the run has ended. */
    default boolean listening() {
        return false;
    }

    /** The route has left something open whose stack was not taken. */
    default boolean wantsEveryStack(int route) {
        return false;
    }

    /** Whether a call site, as a hook gives it, is in the application's own code. */
    default boolean isOwn(String site) {
        return false;
    }
}
