package com.basquin.trace;

import com.basquin.boundary.Hints;
import com.basquin.boundary.Measurement;
import com.basquin.boundary.Stacks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operands of one request's comparisons. It calls no method of the application's. */
public final class Comparisons extends Trace {
    private static final long MOST_EVENTS = 3_000_000;
    /** The later rounds of a long loop only cost time. */
    private static final int MOST_AT_A_SITE = 128;
    private static final int MAX_SITES = 2048;
    private static final int MAX_CHARS = 256;
    private static final int MAX_ROWS = 32;
    private static final int MAX_KEYS = 48;
    /** Beside these, a site keeps its latest, which in a loop is the one that ended it. */
    private static final int FIRST_NUMBERS = 2;
    private static final int FIRST_TEXTS = 24;
    private static final Pattern PLAIN_COLLECTION = Pattern.compile("java\\.util\\.(concurrent\\.)?(\\w*(Hash|Tree)"
            + "(Map|Set)|ArrayList|LinkedList|Arrays\\$ArrayList|ImmutableCollections\\$\\w+|Properties|Hashtable"
            + "|CopyOnWriteArray\\w+|Collections\\$Singleton\\w+)");
    private static final ClassValue<Boolean> IS_PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return PLAIN_COLLECTION.matcher(type.getName()).matches();
        }
    };

    private static volatile Comparisons latest;

    private final Map<Integer, List<Comparison>> bySite = new LinkedHashMap<>();
    private final int[] hits = new int[4 * MAX_SITES];
    private int rowsLeft = MAX_ROWS;

    /** Where there are several right operands, a line break separates them. */
    private record Comparison(Operator operator, String left, String right) { }

    public Comparisons() {
        super(MOST_EVENTS);
    }

    /** Null unless the current thread's comparisons are being noted. */
    public static Comparisons current() {
        Comparisons trace = latest;
        return trace != null && trace.thread == Thread.currentThread() ? trace : null;
    }

    /** A wrapper may have a collection of the application's inside, and reading that may run a query. */
    static boolean isOfTheJdk(Object collection) {
        return collection != null && IS_PLAIN.get(collection.getClass());
    }

    @Override
    public void begin() {
        latest = this;
        super.begin();
    }

    @Override
    public void end() {
        latest = latest == this ? null : latest;
        super.end();
    }

    /** A value that a query was given, with the columns that its conditions name. */
    public void lookedUp(String value, String columns) {
        hear(new Object[] {value, columns}, Operator.LOOKUP.site(columns.hashCode()));
    }

    /** Whether there is room for one more row of a result. */
    public boolean takesRow() {
        return rowsLeft-- > 0;
    }

    public void read(String column, String value) {
        hear(new Object[] {value, column}, Operator.ROW.site(column.hashCode()));
    }

    @Override
    CharSequence matching(Pattern pattern, CharSequence text) {
        hear(new Object[] {text, pattern.pattern()}, Operator.PATTERN.site(pattern.pattern().hashCode()));
        return text;
    }

    @Override
    void note(Object operands, int site) {
        if (!(operands instanceof String)
                && hits[Math.floorMod(site >> Operator.BITS, hits.length)]++ < MOST_AT_A_SITE) {
            offTheBooks(() -> record(operands, site));
        }
    }

    private void record(Object operands, int site) {
        if (operands instanceof long[] pair) {
            add(site, Operator.NUMBER, Long.toString(pair[0]), Long.toString(pair[1]));
        } else if (operands instanceof double[] pair) {
            add(site, Operator.NUMBER, Double.toString(pair[0]), Double.toString(pair[1]));
        } else if (operands instanceof Object[] pair) {
            Operator operator = Operator.of(site);
            if (operator == Operator.KEY || operator == Operator.PART && pair[0] instanceof Collection) {
                String key = textOf(pair[1]);
                add(site, Operator.ONE_OF, key, key == null ? null : keysOf(pair[0]));
            } else if (operator == Operator.EQUAL && pair[0] instanceof Number && pair[1] instanceof Number) {
                add(site, Operator.NUMBER, textOf(pair[0]), textOf(pair[1]));
            } else {
                boolean isListed = operator == Operator.ONE_OF || operator == Operator.PATTERN;
                add(site, operator, textOf(pair[0]), isListed ? (String) pair[1] : textOf(pair[1]));
            }
        }
    }

    private void add(int site, Operator operator, String left, String right) {
        if (left == null || right == null || bySite.size() == MAX_SITES && !bySite.containsKey(site)) {
            return;
        }
        List<Comparison> known = bySite.computeIfAbsent(site, unused -> new ArrayList<>());
        Comparison comparison = new Comparison(operator, left, right);
        if (!known.contains(comparison)) {
            if (known.size() > (operator == Operator.NUMBER ? FIRST_NUMBERS : FIRST_TEXTS)) {
                known.remove(known.size() - 1);
            }
            known.add(comparison);
        }
    }

    private static String textOf(Object value) {
        boolean isPlain = value instanceof String || value instanceof StringBuilder || value instanceof Character
                || value instanceof Integer || value instanceof Long || value instanceof Double
                || value != null && value.getClass() == BigDecimal.class;
        boolean fits = !(value instanceof CharSequence text) || isPlain && text.length() <= MAX_CHARS;
        return isPlain && fits ? value.toString() : value instanceof Enum<?> constant ? constant.name() : null;
    }

    /** Null if it has none that a request could spell. */
    private static String keysOf(Object holder) {
        Stream<?> keys = holder instanceof Class<?> type && type.isEnum() ? Arrays.stream(type.getEnumConstants())
                : !isOfTheJdk(holder) ? Stream.empty()
                : holder instanceof Map<?, ?> map ? map.keySet().stream() : ((Collection<?>) holder).stream();
        try {
            String listed = keys.limit(MAX_KEYS).map(Comparisons::textOf).filter(Objects::nonNull)
                    .collect(Collectors.joining(String.valueOf(TapPatch.SEPARATOR)));
            return listed.isEmpty() ? null : listed;
        } catch (ConcurrentModificationException changing) {
            return null;
        }
    }

    @Override
    public void addTo(Measurement cost, Stacks stacks) {
        if (!bySite.isEmpty()) {
            cost.hints = Objects.requireNonNullElseGet(cost.hints, Hints::new);
            StringBuilder packed = new StringBuilder();
            bySite.forEach((site, seen) -> seen.forEach(each -> packed.append(site).append('|')
                    .append(each.operator().wireName).append('|').append(escaped(each.left())).append('|')
                    .append(escaped(each.right())).append('|')));
            cost.hints.comparisons = packed.toString();
        }
    }

    private static String escaped(String operand) {
        return operand.replace("%", "%25").replace("|", "%7C");
    }
}
