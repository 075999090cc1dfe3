package com.basquin.load;

import com.basquin.boundary.Stacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sampled stacks merged from their base, for a flame graph. A library shows as the method that was called. */
final class CallTree {
    private static final int MAX_NODES = 20_000;
    private static final int MAX_CALLS = 1500;
    private static final int LEAST_PART = 400;
    private static final int PACKAGE_PARTS = 3;

    private final Node root = new Node();
    private int nodes;

    /** Each comes before those that it calls, and its time includes theirs. */
    record Call(String method, int depth, long ms) { }

    private static final class Node {
        final Map<String, Node> called = new TreeMap<>();
        long ms;
    }

    void add(List<String> stack, long ms) {
        Node node = root;
        root.ms += ms;
        String callersLibrary = null;
        for (int i = stack.size() - 1; i >= 0; i--) {
            String method = stack.get(i).substring(0, stack.get(i).indexOf('('));
            String library = method.startsWith(Stacks.OWN_MARK) ? null : libraryOf(method);
            if (library == null || !library.equals(callersLibrary) || i == 0) {
                if (!node.called.containsKey(method) && ++nodes > MAX_NODES) {
                    return;
                }
                node = node.called.computeIfAbsent(method, unused -> new Node());
                node.ms += ms;
            }
            callersLibrary = library;
        }
    }

    private static String libraryOf(String method) {
        int end = -1;
        for (int part = 0; part < PACKAGE_PARTS && Character.isLowerCase(method.charAt(end + 1))
                && method.indexOf('.', end + 1) > 0; part++) {
            end = method.indexOf('.', end + 1);
        }
        return method.substring(0, end + 1);
    }

    /** Without the calls that are too thin to draw. */
    List<Call> report() {
        List<Call> calls = new ArrayList<>();
        for (long leastMs = root.ms / LEAST_PART + 1; calls.isEmpty() && leastMs <= root.ms; leastMs *= 2) {
            list(root, "all", 0, leastMs, calls);
            if (calls.size() > MAX_CALLS) {
                calls.clear();
            }
        }
        return calls;
    }

    private static void list(Node node, String method, int depth, long leastMs, List<Call> calls) {
        if (node.ms >= leastMs) {
            calls.add(new Call(method, depth, node.ms));
            node.called.forEach((name, each) -> list(each, name, depth + 1, leastMs, calls));
        }
    }
}
