package com.basquin.boundary;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Optional;

/** The JVM's own counters. Those of a thread are -1 where they cannot be read, as on a virtual thread. */
public final class Jvm {
    public static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    public static final ClassLoadingMXBean CLASSES = ManagementFactory.getClassLoadingMXBean();
    public static final OperatingSystemMXBean SYSTEM =
            (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    // The "Cycles" beans of concurrent collectors count time in which the application keeps running.
    private static final GarbageCollectorMXBean[] PAUSES = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().contains("Cycles")).toArray(GarbageCollectorMXBean[]::new);

    private Jvm() { }

    public static long gcPauseMs() {
        long total = 0;
        for (GarbageCollectorMXBean collector : PAUSES) {
            total += collector.getCollectionTime();
        }
        return total;
    }

    public static long processCpuNs() {
        return SYSTEM.getProcessCpuTime();
    }

    /** The live platform threads. */
    public static Thread[] liveThreads() {
        if (NativeAgent.LOADED) {
            return NativeAgent.liveThreads();
        }
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[THREADS.getThreadCount() * 2 + 16];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }

    public static Optional<Thread> liveThread(long id) {
        return Arrays.stream(liveThreads()).filter(thread -> idOf(thread) == id).findFirst();
    }

    @SuppressWarnings("deprecation") // its successor, threadId(), is not in Java 17
    public static long idOf(Thread thread) {
        return thread.getId();
    }

    /** A virtual thread has no name unless it is given one. */
    public static String nameOf(Thread thread) {
        return thread.getName().isEmpty() && VirtualThreads.isVirtual(thread)
                ? "virtual thread #" + idOf(thread) : thread.getName();
    }

    public static boolean isContainerWorker(Thread thread) {
        return thread.getClass().getName().equals("org.apache.tomcat.util.threads.TaskThread");
    }

    /** One that the JDK starts for itself at some feature's first use, whichever request that falls to. */
    static boolean isJdkThread(Thread thread) {
        return VirtualThreads.isCarrier(thread)
                || thread.getClass().getName().equals("jdk.internal.misc.InnocuousThread");
    }

    /** Starts a daemon thread of ours, which no request is blamed for and no application's class loader sticks to. */
    public static Thread startOwnThread(String name, Runnable body) {
        Thread thread = new OwnThread(name, body);
        thread.start();
        return thread;
    }

    public static boolean isOwnThread(Thread thread) {
        return thread instanceof OwnThread;
    }

    private static final class OwnThread extends Thread {
        OwnThread(String name, Runnable body) {
            super(null, body, name, 0, false);
            setDaemon(true);
            setContextClassLoader(null);
        }
    }
}
