package com.basquin.boundary;

import java.lang.management.ThreadInfo;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Stream;

/** Virtual threads, which Java 17 cannot name and ThreadMXBean does not list. */
public final class VirtualThreads {
    private static final String CONTAINERS_PACKAGE = "jdk.internal.vm";
    private static final Class<?> VIRTUAL = jdkClass("java.lang.VirtualThread");
    private static final Class<?> CARRIER = jdkClass("jdk.internal.misc.CarrierThread");

    /** Why those that the application starts cannot be found; null when they can, or this Java has none. */
    public static final String UNAVAILABLE = VIRTUAL == null || exportContainers() ? null
            : "neither the native agent is loaded, nor --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED given";

    /** A virtual thread on a carrier. Equal mounts mean that the carrier has not been idle in between. */
    public record Mount(ForkJoinWorkerThread carrier, long carrierWaits) { }

    private VirtualThreads() { }

    public static boolean isVirtual(Thread thread) {
        return thread.getClass() == VIRTUAL;
    }

    public static boolean isCarrier(Thread thread) {
        return thread.getClass() == CARRIER;
    }

    /** Those that are running, by id. The JVM shows a carrier as waiting for a lock that its virtual thread owns. */
    public static Map<Long, Mount> mounted(Thread[] platformThreads) {
        Map<Long, Mount> mounts = new HashMap<>();
        for (Thread thread : platformThreads) {
            ThreadInfo info = isCarrier(thread) ? Jvm.THREADS.getThreadInfo(Jvm.idOf(thread)) : null;
            if (info != null && info.getLockOwnerId() > 0 && info.getLockInfo() != null
                    && info.getLockInfo().getClassName().equals(VIRTUAL.getName())) {
                mounts.put(info.getLockOwnerId(), new Mount((ForkJoinWorkerThread) thread, info.getWaitedCount()));
            }
        }
        return mounts;
    }

    /** It may look at every virtual thread. */
    public static Optional<Thread> find(long id) {
        return Work.threads().filter(thread -> Jvm.idOf(thread) == id).findFirst()
                .or(() -> all().filter(thread -> Jvm.idOf(thread) == id).findFirst());
    }

    /** The live ones, from the JDK's own tree of thread containers. Empty when that is out of reach. */
    static Stream<Thread> all() {
        return VIRTUAL == null || UNAVAILABLE != null ? Stream.empty()
                : threadsBelow(call("ThreadContainers", "root", null)).filter(VirtualThreads::isVirtual);
    }

    private static Stream<Thread> threadsBelow(Object container) {
        return Stream.concat(((Stream<?>) call("ThreadContainer", "threads", container)).map(Thread.class::cast),
                ((Stream<?>) call("ThreadContainer", "children", container)).flatMap(VirtualThreads::threadsBelow));
    }

    private static Object call(String className, String name, Object receiver) {
        try {
            return Class.forName(CONTAINERS_PACKAGE + "." + className).getMethod(name).invoke(receiver);
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    /** Whether the stack is that of Tomcat starting one of its own, as it does for an asynchronous dispatch. */
    static boolean startedByContainer(StackTraceElement[] stack) {
        return Arrays.stream(stack).limit(24).anyMatch(
                frame -> frame.getClassName().equals("org.apache.tomcat.util.threads.VirtualThreadExecutor"));
    }

    private static boolean exportContainers() {
        Module base = Object.class.getModule();
        Module ours = VirtualThreads.class.getModule();
        try {
            if (NativeAgent.LOADED) {
                NativeAgent.export(base, CONTAINERS_PACKAGE, ours, false);
            } else if (base.isOpen("java.lang", ours)) { // as catalina.sh leaves it
                Method export = Module.class.getDeclaredMethod("implAddExports", String.class, Module.class);
                export.setAccessible(true);
                export.invoke(base, CONTAINERS_PACKAGE, ours);
            }
            Class.forName(CONTAINERS_PACKAGE + ".ThreadContainers", false, null).getMethod("root");
            Class<?> container = Class.forName(CONTAINERS_PACKAGE + ".ThreadContainer", false, null);
            container.getMethod("threads");
            container.getMethod("children");
            return base.isExported(CONTAINERS_PACKAGE, ours);
        } catch (ReflectiveOperationException changed) {
            return false;
        }
    }

    /** Null in a Java that lacks it. It stays uninitialised, since the application may yet configure the scheduler. */
    static Class<?> jdkClass(String name) {
        try {
            return Runtime.version().feature() < 21 ? null : Class.forName(name, false, null);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }
}
