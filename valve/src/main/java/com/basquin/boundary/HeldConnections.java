package com.basquin.boundary;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;

/**
 * The JDBC connections that a request's own thread has taken. A page may take one for each of its queries, so they
 * become leases only if they are still here at its end.
 */
public final class HeldConnections {
    private static final int MAX_HELD = 4;
    /** A stack costs more than a query in memory does. Later, a replay gets the stack of what was lost. */
    private static final int REQUESTS_WITH_STACKS = 64;

    private final Object[] connections = new Object[MAX_HELD];
    private final Object[] pools = new Object[MAX_HELD];
    private final Throwable[] stacks = new Throwable[MAX_HELD];
    private ClassLoader applicationLoader;
    private int count;

    /** The pool may be null. */
    public void take(Work work, Object connection, Object pool) {
        Origin origin = work.origin;
        if (!work.inRequest || count == MAX_HELD || origin == null) {
            Leases.take(work, Resource.CONNECTION, connection, pool);
            return;
        }
        boolean isNewRoute = origin.sampling == null || origin.sampling.request() < REQUESTS_WITH_STACKS;
        boolean traced = isNewRoute && ++origin.leasesTaken <= Leases.STACKS_PER_REQUEST || count > 1
                || origin.ledger.wantsEveryStack(origin.route);
        if (traced) {
            stacks[count] = work.trace();
            applicationLoader = Thread.currentThread().getContextClassLoader();
        }
        pools[count] = pool;
        connections[count++] = connection;
    }

    /** It may be anything else that has a close(). */
    public void close(Object connection) {
        for (int i = count - 1; i >= 0; i--) {
            if (connections[i] == connection) {
                remove(i);
                break;
            }
        }
        Leases.giveBack(Resource.CONNECTION, connection);
    }

    /** With null, from any pool. Another thread gets an answer that may be a moment old. */
    boolean hasOneFrom(Object pool) {
        return Arrays.stream(pools).anyMatch(each -> each != null && (pool == null || each == pool));
    }

    private void remove(int place) {
        count--;
        if (place != count) {
            connections[place] = connections[count];
            pools[place] = pools[count];
            stacks[place] = stacks[count];
        }
        connections[count] = null;
        pools[count] = null;
        stacks[count] = null;
    }

    void settle(Work work) {
        while (count > 0) {
            Connection connection = (Connection) connections[count - 1];
            Lease lease = Leases.takeUntraced(work, connection, pools[count - 1]);
            if (lease != null) {
                lease.taken = stacks[count - 1];
                lease.applicationLoader = applicationLoader;
            }
            remove(count - 1);
            if (lease != null && isClosed(connection)) { // by another thread, which could not see it here
                Leases.giveBack(Resource.CONNECTION, connection);
            }
        }
        applicationLoader = null;
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException | RuntimeException refused) {
            return true; // some pools' handles answer so once they are back
        }
    }
}
