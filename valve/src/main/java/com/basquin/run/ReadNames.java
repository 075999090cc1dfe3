package com.basquin.run;

import com.basquin.boundary.Hints;
import java.util.HashMap;
import java.util.Map;

/** The parameters and headers that each route has been seen to read, so that the driver hears of each once. */
public final class ReadNames {
    private static final int MAX_PER_ROUTE = 256;

    private final Map<Integer, Hints> byRoute = new HashMap<>();

    /** Removes from the hints the names that were told before. */
    public synchronized void keepNew(int route, Hints hints) {
        Hints told = byRoute.computeIfAbsent(route, unused -> new Hints());
        hints.parameters.removeIf(name -> told.parameters.size() >= MAX_PER_ROUTE || !told.parameters.add(name));
        hints.headers.removeIf(name -> told.headers.size() >= MAX_PER_ROUTE || !told.headers.add(name));
    }
}
