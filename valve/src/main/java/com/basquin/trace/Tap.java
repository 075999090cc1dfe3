package com.basquin.trace;

import java.util.function.ObjIntConsumer;

/**
 * What the application's comparisons and loops call. It is a template: {@link Tracing} defines a copy in the boot
 * loader, where every class sees it. One thread is traced at a time, so the operands can travel in shared arrays.
 */
public final class Tap {
    /** Not volatile, so that compiled loops read it once. Only the traced thread needs to see it change. */
    public static Thread thread;
    public static ObjIntConsumer<Object> sink;

    private static final long[] WHOLES = new long[2];
    private static final double[] REALS = new double[2];
    private static final Object[] OBJECTS = new Object[2];

    private Tap() { }

    public static void round(String place) {
        if (thread == Thread.currentThread()) {
            sink.accept(place, 0);
        }
    }

    public static void ints(int left, int right, int site) {
        longs(left, right, site);
    }

    /** It stands in for the instruction, since four slots of the stack cannot be copied. */
    public static int longs(long left, long right, int site) {
        if (thread == Thread.currentThread()) {
            WHOLES[0] = left;
            WHOLES[1] = right;
            sink.accept(WHOLES, site);
        }
        return Long.compare(left, right);
    }

    public static int floats(float left, float right, int ifUnordered, int site) {
        return doubles(left, right, ifUnordered, site);
    }

    public static int doubles(double left, double right, int ifUnordered, int site) {
        if (thread == Thread.currentThread()) {
            REALS[0] = left;
            REALS[1] = right;
            sink.accept(REALS, site);
        }
        return left < right ? -1 : left > right ? 1 : left == right ? 0 : ifUnordered;
    }

    public static void choice(int value, String keys, int site) {
        if (thread == Thread.currentThread()) {
            objects(value, keys, site);
        }
    }

    public static void objects(Object left, Object right, int site) {
        if (thread == Thread.currentThread()) {
            OBJECTS[0] = left;
            OBJECTS[1] = right;
            sink.accept(OBJECTS, site);
            OBJECTS[0] = null;
            OBJECTS[1] = null;
        }
    }
}
