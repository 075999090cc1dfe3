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

    static native Class<?> defineInBootLoader(byte[] code);

    /** Returns the JVMTI error code, 0 on success. */
    static native int redefine(Class<?> type, byte[] code);

    /** Makes a package of one module readable for another. */
    static native void export(Module from, String packageName, Module to);

    /** Unlike System.gc(), it does not heed -XX:+DisableExplicitGC. */
    static native void collectGarbage();

    static native void sampleAllocations(Thread thread, boolean on);

    static native String drainAllocations(boolean survivorsOnly);
}
