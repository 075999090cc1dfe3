package com.basquin.boundary;

/** Hears of the threads and executors that one run's requests bring about. */
@FunctionalInterface
public interface BirthListener {
    void born(Birth birth);

    /** One was created, and an error of ours kept it from being recorded. */
    default void missed() { }

    /** False once the run has ended. */
    default boolean listening() {
        return false;
    }
}
