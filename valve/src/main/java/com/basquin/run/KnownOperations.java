package com.basquin.run;

import com.basquin.boundary.Activity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the driver has been told of each route's statements and calls. Telling it costs a request of its own. */
public final class KnownOperations {
    private static final int MAX_KNOWN = 16_384;
    private static final int REPEATS_OF_A_LOOP = 5;
    private static final int ROWS_OF_A_LIST = 2;

    private final Map<Key, Integer> mostRuns = new HashMap<>();

    private record Key(int route, int textHash) { }

    /** Whether one is new, has run more often than ever, or may have run for each row of an earlier one. */
    public synchronized boolean areWorthTelling(int route, List<Activity.Operation> operations) {
        boolean news = false;
        boolean afterList = false;
        for (Activity.Operation operation : operations) {
            Key key = new Key(route, operation.text.hashCode());
            Integer most = mostRuns.get(key);
            if (most == null ? mostRuns.size() < MAX_KNOWN : operation.count > most) {
                mostRuns.put(key, operation.count);
                news = true;
            }
            news |= operation.count >= REPEATS_OF_A_LOOP && (afterList || operation.type.equals("call"));
            afterList |= operation.amount >= ROWS_OF_A_LIST;
        }
        return news;
    }
}
