package com.basquin.boundary;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * The exceptions that were created or looked at on behalf of one request. A framework that catches one and answers 500
 * tells Tomcat nothing, and this finds it among them.
 */
public final class SeenExceptions {
    private static final int MAX_KEPT = 48;
    private static final int SERVER_ERROR = 500;

    private final IntSupplier status;
    /** In the order of their first sight. */
    private final List<Seen> seen = new ArrayList<>();
    private long reads;

    private static final class Seen {
        final Throwable exception;
        /** The response was already a 5xx, so this is a failure of the error page. */
        final boolean late;
        /**
         * The turn at which its message, cause or stack was last read, or 0. A handler or a logger reads the failure
         * after whatever went wrong on the way there, and an empty catch block reads nothing.
         */
        long readAt;

        Seen(Throwable exception, boolean late) {
            this.exception = exception;
            this.late = late;
        }
    }

    /** The supplier gives the response's status as it stands. */
    public SeenExceptions(IntSupplier status) {
        this.status = status;
    }

    /** Called from Throwable's own constructor, so it must call nothing of the exception's. */
    synchronized void note(Throwable exception, boolean read) {
        if (exception.getClass() == Throwable.class || !read && isLookUp(exception)) {
            return;
        }
        for (int i = seen.size() - 1; i >= 0; i--) {
            if (seen.get(i).exception == exception) {
                seen.get(i).readAt = read ? ++reads : seen.get(i).readAt;
                return;
            }
        }
        Seen fresh = new Seen(exception, status.getAsInt() >= SERVER_ERROR);
        fresh.readAt = read ? ++reads : 0;
        if (seen.size() == MAX_KEPT) {
            seen.remove(fresh.late ? MAX_KEPT - 1 : 0);
        }
        seen.add(fresh);
    }

    /** Class loaders and reflection throw these by the hundred in a healthy request. */
    private static boolean isLookUp(Throwable exception) {
        return exception instanceof ClassNotFoundException || exception instanceof NoSuchMethodException
                || exception instanceof NoSuchFieldException;
    }

    /**
     * The failure behind a 5xx, or null. The exception that Tomcat was given, if there is one, is passed over only when
     * it came from the error page.
     */
    public Throwable blame(Throwable given, int finalStatus) {
        List<Seen> all;
        synchronized (this) {
            all = List.copyOf(seen);
        }
        if (given != null && all.stream().noneMatch(each -> each.late && each.exception == Stacks.rootOf(given))) {
            return given;
        }
        List<Seen> early = all.stream().filter(each -> !each.late).toList();
        Seen best = null;
        for (Seen each : early) {
            // A 503 or the like is often meant, so there an exception that nobody read is not held against it.
            if ((each.readAt > 0 || finalStatus == SERVER_ERROR) && couldBeTheFailure(each, early)
                    && (best == null || each.readAt >= best.readAt)) {
                best = each;
            }
        }
        return best == null ? given : best.exception;
    }

    /** Not one that another wraps, nor one with no stack, which frameworks throw to change course. */
    private static boolean couldBeTheFailure(Seen one, List<Seen> all) {
        StackTraceElement[] stack = Stacks.rootOf(one.exception).getStackTrace();
        return stack.length > 0 && !stack[0].getClassName().startsWith("java.lang.invoke.")
                && all.stream().noneMatch(other -> other != one
                        && Stacks.causesOf(other.exception).anyMatch(cause -> cause == one.exception));
    }
}
