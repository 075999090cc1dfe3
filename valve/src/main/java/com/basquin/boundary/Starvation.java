package com.basquin.boundary;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** How long one thread has waited for cores that other processes had, by Linux's own count. Only it may call this. */
public final class Starvation {
    private static final Path OWN_THREAD = Path.of("/proc/thread-self");
    /** A reading takes as long as a small request, so one serves for this long, and quicker requests get none. */
    private static final long READING_NS = TimeUnit.MILLISECONDS.toNanos(20);
    /** With more of the cores than this, the JVM's own threads were what it waited for. */
    private static final double OWN_CROWD = 0.75;
    private static final double LEAST_SHARE = 0.1;

    private long readNs;
    private long waitedNs;
    private long processCpuNs;

    /** Of a thread's folder in /proc. Zero once it has ended, or where the system does not say. */
    public static long waitedNs(Path thread) {
        try {
            return Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ")[1]);
        } catch (IOException unavailable) {
            return 0;
        }
    }

    void beforeRequest() {
        if (readNs == 0 || System.nanoTime() - readNs > READING_NS) {
            readNs = System.nanoTime();
            waitedNs = waitedNs(OWN_THREAD);
            processCpuNs = Jvm.processCpuNs();
        }
    }

    /** The part of a request that has just taken that long. */
    long starvedNs(long requestNs) {
        if (requestNs < READING_NS) {
            return 0;
        }
        long spanNs = System.nanoTime() - readNs;
        long starvedNs = waitedNs(OWN_THREAD) - waitedNs - (spanNs - requestNs);
        boolean ownCrowd = Jvm.processCpuNs() - processCpuNs
                > OWN_CROWD * spanNs * Runtime.getRuntime().availableProcessors();
        return ownCrowd || starvedNs < LEAST_SHARE * requestNs ? 0 : starvedNs;
    }
}
