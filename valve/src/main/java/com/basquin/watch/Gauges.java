package com.basquin.watch;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Provenance;
import com.basquin.boundary.Work;
import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** The JVM-wide figures that a leak makes climb. A null figure was not measured. */
public final class Gauges {
    private static final int FEW_RECORDS = 4;

    public int threads = Jvm.THREADS.getThreadCount();
    /** Read before any forced collection, which would close the files that the application forgot to. */
    public Long descriptors;
    public Long maxDescriptors;
    public long classes = Jvm.CLASSES.getLoadedClassCount();
    public long maxHeapBytes = Runtime.getRuntime().maxMemory();
    public long usedHeapBytes = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    public int cores = Runtime.getRuntime().availableProcessors();
    /** Running totals. */
    public long uptimeMs = ManagementFactory.getRuntimeMXBean().getUptime();
    public long cpuMs = Jvm.processCpuNs() / 1_000_000;
    public long gcMs = Jvm.gcPauseMs();
    /** The bytes of the objects that a forced collection left. */
    public Long retainedBytes;
    /** What the HTTP sessions that the campaign opened held on top of that. */
    public Long sessionBytes;
    public Integer sessions;
    public Long pauseMs;
    public List<Survivors.Row> survivors;

    public Gauges() {
        if (Jvm.SYSTEM instanceof UnixOperatingSystemMXBean unix) {
            maxDescriptors = unix.getMaxFileDescriptorCount();
            try {
                descriptors = unix.getOpenFileDescriptorCount();
            } catch (InternalError noneLeftToCountWith) {
                descriptors = maxDescriptors;
            }
        }
    }

    /** Forces a collection. In a JVM that allows none, the retained heap stays unmeasured. */
    public Gauges collect() {
        long startNs = System.nanoTime();
        Work.forgetEnded();
        retainedBytes = LiveHeap.measure();
        if (Provenance.forgetCollected() > FEW_RECORDS) {
            retainedBytes = LiveHeap.measure(); // our records of that garbage were counted
        }
        classes = Jvm.CLASSES.getLoadedClassCount();
        pauseMs = (pauseMs == null ? 0 : pauseMs) + (System.nanoTime() - startNs) / 1_000_000;
        return this;
    }
}
