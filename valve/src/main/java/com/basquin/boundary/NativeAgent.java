package com.basquin.boundary;

import java.nio.file.Path;

/** The Java face of libbasquinjvmti.so. The JVM finds these methods in a library loaded with -agentpath. */
public final class NativeAgent {
    /** False when the library is absent; no other member may be used then. */
    public static final boolean LOADED = load();

    private NativeAgent() { }

    private static boolean load() {
        try {
            String library = System.getProperty("basquin.native.lib");
            if (library != null) {
                System.load(Path.of(library).toAbsolutePath().toString());
            }
            return running();
        } catch (UnsatisfiedLinkError absent) {
            return false;
        }
    }

    public static boolean canSampleAllocations() {
        return LOADED && samplesAllocations();
    }

    /** Walks the whole heap, which pauses the JVM. Garbage is included. */
    public static native Object[] instancesOf(Class<?> type);

    private static native boolean running();

    private static native boolean samplesAllocations();

    static native Thread[] liveThreads();

    /** Makes a package of one module readable for another, or opens it to reflection. */
    public static native void export(Module from, String packageName, Module to, boolean open);

    /** Unlike System.gc(), it does not heed -XX:+DisableExplicitGC. */
    static native void collectGarbage();

    /** Has the class's threadStarted() and monitorEntered(Object, long) called. */
    static native void listen(Class<?> listener);

    /** Those of sampled allocations and of waits for monitors. */
    public static native void enableEvents(boolean on);

    /** Says whose work the current thread does, or every thread without a label of its own. Group 0 is nobody's. */
    static native void label(int group, int request, int intervalBytes, boolean everyThread, boolean timesMonitors);

    /** For each triple of group, first request and last: its bytes, those in that range, and their requests. */
    public static native long[] survivors(int[] ranges);

    /** Fills the arrays with an even choice of that range's samples, and returns their number. */
    public static native int pickSurvivors(int group, int first, int last, Object[] objects, int[] requests,
            float[] bytes);

    /** The classes whose allocation sites a retention profile takes. With none, it takes those of all. */
    public static native void setGrowingClasses(Class<?>[] classes);

    public static native void forgetSurvivors(int[] groups);

    /**
     * The objects on the shortest strong paths to these, which come first. The last element is an int[] with the place
     * of each one's parent: -1 for a root, and -2 if there is no such path. Null if the heap is too large to walk.
     */
    public static native Object[] pathsTo(Object[] targets);

    /** The field that this class declares and that holds the object, or "". The owner is null for a static one. */
    public static native String fieldHolding(Class<?> type, Object owner, Object held);

    static native String drainAllocations(boolean survivorsOnly);
}
