package com.basquin.boundary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one request does below its own code: its queries, outbound calls, waits and logging. Any thread may add. */
public final class Activity {
    private static final int MAX_OPERATIONS = 128;
    private static final int MAX_EVENTS_OF_A_TYPE = 200;
    /** However long the timeline is, a loop that begins late still gets its first rounds in. */
    private static final int EVENTS_OF_EACH_OPERATION = 6;
    private static final int MAX_STACKS = 96;
    private static final int TYPES = Type.values().length;
    private static final int BASE_FRAMES = 8;

    /** The names are those of the protocol. */
    public enum Type {
        QUERY("query"), BATCH("batch"), CALL("call"), WAIT("wait"), JOIN("join"), LOG("log"), TRACE("trace");

        final String label;

        Type(String label) {
            this.label = label;
        }
    }

    /** All the runs of one statement shape, or the calls to one destination. The amount is in rows or bytes. */
    public static final class Operation {
        public String type;
        public String text;
        public int count;
        public long amount;
        public long ns;
        /** Stands for all its runs when there is no timeline. */
        private transient Event sole;
    }

    public static final class Event {
        String type;
        String text;
        long startNs;
        long ns;
        long amount;
        /** Its place among the timeline's stacks. */
        Integer stack;
        /** An outbound call has begun to get its answer. */
        public transient boolean answered;
        private final transient Type sort;
        private final transient Operation operation;
        private transient Throwable where;

        private Event(Type sort, String text, long startNs, Operation operation) {
            this.sort = sort;
            this.type = sort.label;
            this.text = text;
            this.startNs = startNs;
            this.operation = operation;
        }
    }

    public record Timeline(List<Event> events, List<List<String>> stacks, long dropped) { }

    private final long[] counts = new long[TYPES];
    private final long[] amounts = new long[counts.length];
    private final long[] times = new long[counts.length];
    /** Null unless a timeline is kept. */
    private final List<Event> events;
    private Map<String, Operation> operations;
    private Event lastCall;
    private long dropped;

    public Activity(boolean keepsTimeline) {
        events = keepsTimeline ? new ArrayList<>() : null;
    }

    public boolean keepsTimeline() {
        return events != null;
    }

    /** One that has just ended, or whose rest is added later. */
    public synchronized Event record(Work work, Type type, String text, long startNs, long ns, long amount) {
        Operation operation =
                type == Type.QUERY || type == Type.BATCH || type == Type.CALL ? operationOf(type, text) : null;
        boolean isShared = events == null && type == Type.QUERY;
        Event event = isShared && operation.sole != null ? operation.sole : new Event(type, text, startNs, operation);
        if (operation != null) {
            operation.count++;
        }
        if (isShared) {
            operation.sole = event;
        }
        lastCall = type == Type.CALL ? event : lastCall;
        boolean fits = ++counts[type.ordinal()] <= MAX_EVENTS_OF_A_TYPE
                || event.operation != null && event.operation.count <= EVENTS_OF_EACH_OPERATION;
        if (events != null && fits) {
            event.where = work.trace();
            events.add(event);
        }
        dropped += fits ? 0 : 1;
        count(event, ns, amount);
        return event;
    }

    private Operation operationOf(Type type, String text) {
        operations = operations == null ? new LinkedHashMap<>() : operations;
        Operation operation = operations.get(text);
        if (operation == null) {
            String key = operations.size() < MAX_OPERATIONS ? text : "(others: " + type.label + ")";
            operation = operations.computeIfAbsent(key, unused -> new Operation());
            operation.type = type.label;
            operation.text = key;
        }
        return operation;
    }

    public synchronized void add(Event event, long ns, long amount) {
        count(event, ns, amount);
    }

    private void count(Event event, long ns, long amount) {
        event.ns += ns;
        event.amount += amount;
        times[event.sort.ordinal()] += ns;
        amounts[event.sort.ordinal()] += amount;
        if (event.operation != null) {
            event.operation.ns += ns;
            event.operation.amount += amount;
        }
    }

    public synchronized void addToLastCall(long ns) {
        if (lastCall != null) {
            add(lastCall, ns, 0);
        }
    }

    synchronized void addTo(Measurement cost, Stacks stacks, long requestStartNs) {
        cost.statements = counts[Type.QUERY.ordinal()] + counts[Type.BATCH.ordinal()];
        cost.rows = amounts[Type.QUERY.ordinal()];
        cost.sqlNs = times[Type.QUERY.ordinal()] + times[Type.BATCH.ordinal()];
        cost.calls = counts[Type.CALL.ordinal()];
        cost.callBytes = amounts[Type.CALL.ordinal()];
        cost.callNs = times[Type.CALL.ordinal()];
        cost.waitNs = times[Type.WAIT.ordinal()];
        cost.traces = counts[Type.TRACE.ordinal()];
        cost.traceBytes = amounts[Type.TRACE.ordinal()];
        cost.logLines = counts[Type.LOG.ordinal()] + cost.traces;
        cost.logged = amounts[Type.LOG.ordinal()] + cost.traceBytes;
        cost.operations = operations == null ? null : List.copyOf(operations.values());
        cost.timeline = events == null ? null : timeline(stacks, requestStartNs);
    }

    private Timeline timeline(Stacks stacks, long requestStartNs) {
        Map<List<StackTraceElement>, Integer> places = new HashMap<>();
        List<List<String>> described = new ArrayList<>();
        for (Event event : events) {
            StackTraceElement[] stack = event.where.getStackTrace();
            event.startNs = Math.max(0, event.startNs - requestStartNs);
            event.stack = places.get(Arrays.asList(stack));
            if (event.stack == null && (described.size() < MAX_STACKS
                    || described.size() < 2 * MAX_STACKS && isRepeatedOrLogged(event))) {
                event.stack = described.size();
                places.put(Arrays.asList(stack), event.stack);
                described.add(stacks.describe(stack, event.operation == null ? BASE_FRAMES : 0));
            }
        }
        return new Timeline(List.copyOf(events), described, dropped);
    }

    private static boolean isRepeatedOrLogged(Event event) {
        return event.operation == null ? event.sort == Type.TRACE || event.sort == Type.LOG
                : event.operation.count >= EVENTS_OF_EACH_OPERATION - 1;
    }
}
