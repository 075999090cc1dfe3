package com.basquin.boundary;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import org.junit.jupiter.api.Test;

class SeenExceptionsTest {
    private int status = 200;
    private final SeenExceptions seen = new SeenExceptions(() -> status);

    private Throwable noted(Throwable exception, boolean read) {
        seen.note(exception, read);
        return exception;
    }

    @Test
    void blamesWhatWasHandledOverWhatWasSwallowed() {
        Throwable failure = noted(new IllegalStateException(), true);
        noted(new NumberFormatException(), false);
        for (int i = 0; i < 500; i++) {
            noted(new ClassNotFoundException(), false);
        }
        assertSame(failure, seen.blame(null, 500));
    }

    @Test
    void passesOverWhatWentWrongOnTheWayToTheHandler() {
        Throwable failure = noted(new IllegalStateException(), true);
        noted(new IllegalArgumentException(), true);
        noted(failure, true);
        assertSame(failure, seen.blame(null, 500));
    }

    @Test
    void blamesTheWrapperOfAChain() {
        Throwable wrapper = noted(new IllegalStateException(noted(new ArithmeticException(), true)), false);
        assertSame(wrapper, seen.blame(null, 500));
    }

    @Test
    void passesOverTheErrorPagesOwn() {
        Throwable first = noted(new ArithmeticException(), false);
        assertSame(first, seen.blame(first, 500));
        status = 500;
        assertSame(first, seen.blame(noted(new IllegalStateException(), true), 500));
    }

    @Test
    void leavesARefusalThatWasMeantWithoutACause() {
        noted(new NumberFormatException(), false);
        assertNull(seen.blame(null, 503));
    }
}
