package com.basquin.watch;

import com.basquin.boundary.NativeAgent;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Objects on their paths from the roots, as the agent gives them, and those paths in words. */
final class HeapForest {
    static final int UNREACHABLE = -2;
    static final String NO_HOLDER = "threads, classes or native code";

    private static final Pattern PART = Pattern.compile(".*\\$.*(Node|Entry|Segment|Bin|Bucket|Index|Table)[^.$]*"
            + "|java\\.util\\.concurrent\\.atomic\\.AtomicReferenceArray");

    private final Object[] objects;
    private final int[] parents;

    HeapForest(Object[] paths) {
        objects = paths;
        parents = (int[]) paths[paths.length - 1];
        for (int node = 0; node < parents.length; node++) {
            // A weak map drops the entry of a collected key when it is next used.
            if (objects[node] instanceof Reference<?> entry && entry instanceof Map.Entry && entry.refersTo(null)) {
                parents[node] = UNREACHABLE;
            }
        }
    }

    Object objectAt(int node) {
        return objects[node] == null ? "" : objects[node]; // it was collected during the walk
    }

    /** Below zero for a root, and for what only weak and soft references lead to. */
    int parentOf(int node) {
        return parents[node];
    }

    /** Whether it is of the inside of a collection. */
    boolean isPart(int node) {
        return objectAt(node) instanceof Object[] || PART.matcher(objectAt(node).getClass().getName()).matches();
    }

    /** Whether it only carries things for its owner: a collection, a reference or a lambda. */
    boolean isPlumbing(int node) {
        Class<?> type = objectAt(node).getClass();
        return isPart(node) || type.getName().startsWith("java.util.") || type.isHidden();
    }

    /** The first object below the holder, on the way to the sample, that is not of its inside. */
    int itemBetween(int holder, int sample) {
        int item = sample;
        for (int node = sample; node >= 0 && node != holder; node = parents[node]) {
            item = isPart(node) ? item : node;
        }
        return item;
    }

    /** The holder, and those that own it without a collection in between. */
    List<Object> ownersFrom(int holder) {
        List<Object> owners = new ArrayList<>();
        for (int node = holder; node >= 0 && owners.size() < 3 && !isPart(node); node = parents[node]) {
            owners.add(objectAt(node));
        }
        return owners;
    }

    /** "Cache.entries → HashMap". A long one keeps its root and this many of its last links. */
    static String textOf(List<String> links, int last) {
        return String.join(" → ", links.size() <= last + 2 ? links
                : Stream.concat(Stream.of(links.get(0), "…"), links.stream().skip(links.size() - last)).toList());
    }

    /** From the root to the holder, without the insides of collections and lambdas. */
    List<String> linksTo(int holder, int item) {
        if (holder < 0) {
            return List.of(NO_HOLDER);
        }
        List<String> links = new ArrayList<>();
        int below = item;
        while (parents[below] != holder) {
            below = parents[below];
        }
        for (int node = holder; node >= 0; below = node, node = parents[node]) {
            Object object = objectAt(node);
            boolean isCollection = object.getClass().getName().startsWith("java.util.");
            if (!isCollection && !isPart(node) && (node == holder || !object.getClass().isHidden())) {
                links.add(0, linkOf(object, objectAt(below)));
            } else if (isCollection && !isPart(node) && links.size() <= 1 && isInOneCollection(holder, node)) {
                links.clear(); // a set is named, not the map inside it
                links.add(nameOf(object.getClass()));
            }
        }
        return links;
    }

    private boolean isInOneCollection(int inner, int outer) {
        int node = inner;
        while (node != outer && !isPart(node) && objectAt(node).getClass().getName().startsWith("java.util.")) {
            node = parents[node];
        }
        return node == outer;
    }

    private static String linkOf(Object owner, Object held) {
        if (owner instanceof Class<?> type) {
            String field = NativeAgent.fieldHolding(type, null, held);
            return nameOf(type) + (field.isEmpty() ? ".class" : "." + field);
        }
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            String field = NativeAgent.fieldHolding(type, owner, held);
            if (!field.isEmpty()) {
                return nameOf(owner.getClass()) + "." + field;
            }
        }
        return nameOf(owner.getClass());
    }

    /** Without its package and its outer class, unless it has no name of its own. */
    static String nameOf(Class<?> type) {
        String name = type.getTypeName().replaceFirst("\\$\\$.*", "");
        return name.substring(name.lastIndexOf('.') + 1).replaceFirst(".*\\$(?=[A-Za-z])", "");
    }
}
