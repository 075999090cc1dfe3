package com.basquin.boundary;

/**
 * What the statements, results and sockets that one thread has just used stand for. Those in use stay, and the others
 * are pushed out.
 */
public final class Bindings {
    private static final int SIZE = 32;

    private Activity activity;
    private Object[] pairs;
    private int next;

    private Activity.Event lastQuery;
    /** Rows are added up here, since the activity takes a lock. */
    private Activity.Event reading;
    private long rows;

    /** What was bound for another request is forgotten. */
    Bindings of(Activity current) {
        if (activity != current) {
            flush();
            activity = current;
            pairs = null;
            lastQuery = null;
            reading = null;
        }
        return this;
    }

    public void bind(Object key, Object value) {
        pairs = pairs == null ? new Object[2 * SIZE] : pairs;
        pairs[next] = key;
        pairs[next + 1] = value;
        next = next + 2 & 2 * SIZE - 1;
    }

    public Object get(Object key) {
        for (int age = 1; pairs != null && age <= SIZE; age++) {
            int place = next - 2 * age & 2 * SIZE - 1;
            if (pairs[place] == key) {
                Object value = pairs[place + 1];
                if (age > 2) {
                    bind(key, value);
                }
                return value;
            }
        }
        return null;
    }

    /** The result is null if the statement has not returned one. */
    public void queried(Activity.Event query, Object result) {
        lastQuery = query;
        if (result != null) {
            bind(result, query);
        }
    }

    /** A result that is not known here came from getResultSet(), and so is the last query's. */
    public void read(Object result, boolean hadRow, long ns, boolean atOnce) {
        Activity.Event query = get(result) instanceof Activity.Event known ? known : null;
        if (query == null && lastQuery != null) {
            query = lastQuery;
            bind(result, query);
        }
        if (query != reading) {
            flush();
            reading = query;
        }
        rows += hadRow && query != null ? 1 : 0;
        if (ns > 0 && query != null) {
            activity.add(query, ns, 0);
        }
        if (atOnce) {
            flush();
        }
    }

    private void flush() {
        if (rows > 0) {
            activity.add(reading, 0, rows);
            rows = 0;
        }
    }
}
