package com.basquin.run;

import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Server errors under load, by route, status and cause. No result is kept for a single request there. */
public final class FaultTally {
    static final int MAX_ROWS = 16_384;
    static final int MAX_CAUSES = 1024;
    /** Later rows leave the stack to the first row of their cause, which keeps the status reply small. */
    static final int WHOLE_ROWS = 128;

    private static final int BRIEF_MESSAGE_CHARS = 200;

    private final Stacks stacks;
    private final Map<Key, Fault> rows = new LinkedHashMap<>();
    private final Set<String> causes = new HashSet<>();
    private long dropped;

    /** The exception and the request are those of the first time. */
    public record Fault(int route, int status, String requestId, Stacks.Thrown exception, AtomicLong count,
                        String drainedBy) { }

    private record Key(int route, int status, String cause) { }

    FaultTally(Stacks stacks) {
        this.stacks = stacks;
    }

    /** The exception may be null. */
    public void add(Origin origin, int status, Throwable thrown) {
        Throwable root = thrown == null ? null : Stacks.rootOf(thrown);
        String site = root == null ? "" : stacks.site(root.getStackTrace());
        Key key = new Key(origin.route, status, root == null ? "" : root.getClass().getName() + " " + site);
        if (!countIfNoRowToAdd(key)) {
            // Outside the lock, since the message is the application's code.
            addRow(key, origin, root == null ? null : stacks.describe(root));
        }
    }

    private synchronized boolean countIfNoRowToAdd(Key key) {
        Fault row = rows.get(key);
        boolean full = rows.size() >= MAX_ROWS
                || causes.size() >= MAX_CAUSES && !key.cause().isEmpty() && !causes.contains(key.cause());
        if (row != null) {
            row.count().incrementAndGet();
        } else if (full) {
            dropped++;
        }
        return row != null || full;
    }

    private synchronized void addRow(Key key, Origin origin, Stacks.Thrown exception) {
        if (countIfNoRowToAdd(key)) {
            return; // another request was first
        }
        boolean whole = exception == null || causes.add(key.cause()) || rows.size() < WHOLE_ROWS;
        Stacks.Thrown kept = whole ? exception : new Stacks.Thrown(exception.type(),
                Stacks.cutBetweenWords(exception.message(), BRIEF_MESSAGE_CHARS), exception.site(), List.of());
        rows.put(key, new Fault(key.route(), key.status(), origin.requestId, kept, new AtomicLong(1),
                origin.drainedBy));
    }

    synchronized List<Fault> report() {
        return List.copyOf(rows.values());
    }

    /** The errors that found no room. */
    synchronized long dropped() {
        return dropped;
    }
}
