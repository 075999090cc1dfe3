package com.basquin.run;

import com.basquin.boundary.Origin;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that went asynchronous and have not completed. No thread tells of them. */
public final class AsyncRequests {
    /** Twice the connections that Tomcat accepts by default, and each of them holds one. */
    private static final int MAX_OPEN = 16_384;

    private final Map<String, Open> open = new ConcurrentHashMap<>();

    /** The servlet is the class of the one that it was mapped to, or null. */
    record Open(Origin origin, String servlet, long sinceNs) { }

    public void suspended(Origin origin, String servlet) {
        if (open.size() < MAX_OPEN) {
            open.putIfAbsent(origin.requestId, new Open(origin, servlet, System.nanoTime()));
        }
    }

    public void completed(Origin origin) {
        open.remove(origin.requestId);
    }

    Optional<Open> find(String requestId) {
        return Optional.ofNullable(open.get(requestId));
    }
}
