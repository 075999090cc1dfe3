package com.basquin.run;

import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Server errors under load, by route and cause. No result is kept for a single request there. */
public final class FaultTally {
    private static final int MAX_FAULTS = 512;

    private final Map<String, Fault> faults = new LinkedHashMap<>();

    /** The exception and the request are those of the first time. */
    public record Fault(int route, int status, String requestId, Stacks.Thrown exception, AtomicLong count) { }

    /** The exception may be null. Beyond the bound, the driver's own count of the status still has the error. */
    public synchronized void add(Origin origin, int status, Stacks.Thrown exception) {
        String key = origin.route + " " + status + (exception == null ? "" : exception.type() + exception.site());
        if (faults.size() < MAX_FAULTS) {
            faults.putIfAbsent(key, new Fault(origin.route, status, origin.requestId, exception, new AtomicLong()));
        }
        Fault fault = faults.get(key);
        if (fault != null) {
            fault.count().incrementAndGet();
        }
    }

    synchronized List<Fault> report() {
        return List.copyOf(faults.values());
    }
}
