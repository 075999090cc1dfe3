package com.basquin.runner;

import java.util.List;

/** Code with no HTTP in front of it, for {@link GenericRunner}. It needs a public constructor without arguments. */
public interface IterationTarget {
    /** Runs before the first iteration and after each reset, and is not measured. */
    default void initialize() throws Exception { }

    /** One iteration. Implement this, or {@link #executeIteration(byte[])} to be fed inputs. */
    default void executeIteration() throws Exception {
        throw new UnsupportedOperationException("implement executeIteration() or executeIteration(byte[])");
    }

    /** One iteration on one file of the input folder. Without a folder the input is empty. */
    default void executeIteration(byte[] input) throws Exception {
        executeIteration();
    }

    /** Exceptions of these types are the code rejecting bad input, which is no finding. */
    default List<Class<? extends Throwable>> expectedRejections() {
        return List.of();
    }

    /** Asked between iterations. False says that the last one left state behind that it should not have. */
    default boolean isClean() {
        return true;
    }

    /** Runs after the last iteration and before each reset. */
    default void close() throws Exception { }
}
