package com.basquin.boundary;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a request's code was seen to look for, for the search to try. The field names are those of the protocol. */
public final class Hints {
    private static final int MAX_EACH = 512;

    public final Set<String> parameters = new LinkedHashSet<>();
    public final Set<String> headers = new LinkedHashSet<>();
    public final Set<String> compared = new LinkedHashSet<>();
    public final Set<String> mentioned = new LinkedHashSet<>();
    public final Set<Long> numbers = new LinkedHashSet<>();
    /** The lines that it was first to reach, by source file. */
    public final Map<String, Set<Integer>> lines = new TreeMap<>();
    /** Null unless the request was traced. */
    public String comparisons;

    /** Cuts each set to a bounded size. Returns null when there is nothing to tell. */
    public Hints bounded() {
        boolean isEmpty = true;
        for (Set<?> set : new Set<?>[] {parameters, headers, compared, mentioned, numbers, lines.keySet()}) {
            if (set.size() > MAX_EACH) {
                set.retainAll(set.stream().limit(MAX_EACH).collect(Collectors.toSet()));
            }
            isEmpty &= set.isEmpty();
        }
        return isEmpty ? null : this;
    }
}
