package com.basquin.boundary;

/** Makes births, and handoffs, for the tests of other packages. */
public final class Births {
    private static final StackTraceElement[] STACK = {new StackTraceElement("shop.Mail", "send", "Mail.java", 7)};

    private Births() { }

    public static Birth ofThread(Origin origin, Thread thread) {
        return new Birth(origin, false, "mailer", thread, STACK, null);
    }

    public static Birth ofExecutor(Origin origin) {
        return new Birth(origin, true, "pool", null, STACK, null);
    }

    public static Birth ofThreadIn(Birth executor, Thread thread) {
        return new Birth(executor.origin, false, "mailer", thread, STACK, executor);
    }

    public static void shutDown(Birth executor) {
        executor.release();
    }

    public static void handTask(Origin origin, Object task) {
        Handoffs.hand(origin, task);
    }
}
