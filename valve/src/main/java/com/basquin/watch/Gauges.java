package com.basquin.watch;

import com.basquin.boundary.Jvm;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Objects;

/** The JVM-wide figures that a leak makes climb. A null figure was not measured. */
public final class Gauges {
    public int threads = Jvm.THREADS.getThreadCount();
    /** Read before any forced collection, which would close the files that the application forgot to. */
    public Long descriptors;
    public Long maxDescriptors;
    public long classes = Jvm.CLASSES.getLoadedClassCount();
    public long maxHeapBytes = Runtime.getRuntime().maxMemory();
    /** The heap that a forced collection left. */
    public Long retainedBytes;
    /** What the HTTP sessions that the campaign opened held on top of that. */
    public Long sessionBytes;
    public Integer sessions;
    public Long pauseMs;

    public Gauges() {
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
            maxDescriptors = unix.getMaxFileDescriptorCount();
            try {
                descriptors = unix.getOpenFileDescriptorCount();
            } catch (InternalError noneLeftToCountWith) {
                descriptors = maxDescriptors;
            }
        }
    }

    /** Forces a collection. With -XX:+DisableExplicitGC none happens, and the retained heap stays unmeasured. */
    public Gauges collect() {
        long startNs = System.nanoTime();
        long collections = Jvm.collections();
        System.gc();
        if (Jvm.collections() > collections) {
            retainedBytes = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP).map(MemoryPoolMXBean::getCollectionUsage)
                    .filter(Objects::nonNull).mapToLong(MemoryUsage::getUsed).sum();
        }
        classes = Jvm.CLASSES.getLoadedClassCount();
        pauseMs = (pauseMs == null ? 0 : pauseMs) + (System.nanoTime() - startNs) / 1_000_000;
        return this;
    }
}
