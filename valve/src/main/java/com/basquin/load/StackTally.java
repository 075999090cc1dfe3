package com.basquin.load;

import com.basquin.boundary.Stacks;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sampled stacks by the application's line that was at work. A long run has thousands that differ, so the first of each
 * line stands for the rest.
 */
final class StackTally {
    private static final int DETAILED = 16;
    private static final int MAX_LINES = 64;

    private final Map<String, Stacks.Weighted> byLine = new HashMap<>();

    void add(List<String> stack, long weight) {
        if (stack.isEmpty()) {
            return;
        }
        String line = Stacks.outline(stack).get(0);
        String detailed = line + stack.get(0);
        String key = byLine.size() < DETAILED || byLine.containsKey(detailed) ? detailed : line;
        Stacks.Weighted known = byLine.get(key);
        if (known != null) {
            byLine.put(key, new Stacks.Weighted(known.weight() + weight, known.stack()));
        } else if (byLine.size() < MAX_LINES) {
            byLine.put(key, new Stacks.Weighted(weight, stack.stream().map(String::intern).toList()));
        }
    }

    /** The heaviest first. */
    List<Stacks.Weighted> report() {
        return byLine.values().stream().sorted(Comparator.comparingLong(each -> -each.weight())).toList();
    }
}
