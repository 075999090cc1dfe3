package com.basquin.trace;

import com.basquin.boundary.Measurement;
import com.basquin.boundary.Stacks;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Counts a request's steps, which unlike its time are the same on every run: the rounds of its own loops, the calls of
 * its own methods, the items of lists that it searches, and the characters that any pattern reads.
 */
public final class Rounds extends Trace {
    private static final long MOST_EVENTS = 20_000_000;
    private static final int MAX_PLACES = 4096;
    private static final int TOLD_PLACES = 8;
    private static final int ROUNDS_FOR_A_STACK = 32;
    private static final int CALLS_PER_ROUND = 4;

    private final Map<Object, Place> places = new IdentityHashMap<>();
    private long total;

    private static final class Place {
        long rounds;
        Throwable where;
    }

    /** The same characters, counted as they are read. */
    private record CountedText(Rounds rounds, Pattern pattern, CharSequence text) implements CharSequence {
        @Override
        public char charAt(int index) {
            rounds.hear(pattern, 0);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }

    public Rounds() {
        super(MOST_EVENTS);
    }

    @Override
    void note(Object operands, int site) {
        if (operands instanceof String || operands instanceof Pattern) {
            count(operands, 1);
        } else if (operands instanceof Object[] pair && Operator.of(site) == Operator.PART
                && pair[0] instanceof List<?> list && Comparisons.isOfTheJdk(list)) {
            count(List.class, list.size());
        }
    }

    private void count(Object key, int rounds) {
        total += rounds;
        Place place = places.get(key);
        if (place == null && places.size() < MAX_PLACES) {
            offTheBooks(() -> places.put(key, new Place()));
            place = places.get(key);
        }
        if (place != null && (place.rounds += rounds) >= ROUNDS_FOR_A_STACK && place.where == null) {
            Place often = place;
            offTheBooks(() -> often.where = new Throwable());
        }
    }

    @Override
    CharSequence matching(Pattern pattern, CharSequence text) {
        return text instanceof String ? new CountedText(this, pattern, text) : text;
    }

    /** A loop is the better place to show than the methods that it calls, so those weigh less. */
    private static long weightOf(Map.Entry<Object, Place> place) {
        boolean isEntry = place.getKey() instanceof String name && name.startsWith(TapPatch.ENTRY);
        return place.getValue().rounds / (isEntry ? CALLS_PER_ROUND : 1);
    }

    @Override
    public void addTo(Measurement cost, Stacks stacks) {
        cost.rounds = total;
        cost.sites = places.entrySet().stream().filter(place -> place.getValue().where != null)
                .sorted(Comparator.comparingLong(Rounds::weightOf).reversed()).limit(TOLD_PLACES)
                .map(place -> new Stacks.Weighted(weightOf(place),
                        stacks.describe(place.getValue().where.getStackTrace())))
                .toList();
    }
}
