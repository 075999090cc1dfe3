package com.basquin.boundary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bounded tally of stacks. */
public final class StackCounts {
    private static final int MAX_STACKS = 2048;

    private final Map<List<StackTraceElement>, Long> counts = new HashMap<>();

    public synchronized void add(StackTraceElement[] stack, long weight) {
        List<StackTraceElement> key = List.of(stack);
        if (counts.size() < MAX_STACKS || counts.containsKey(key)) {
            counts.merge(key, weight, Long::sum);
        }
    }

    public synchronized Map<List<StackTraceElement>, Long> snapshot() {
        return new HashMap<>(counts);
    }
}
