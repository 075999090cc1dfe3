package com.basquin.boundary;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** How long one thread has waited for cores that other processes had, by Linux's own count. Only it may call this. */
public final class Starvation {
    private static final Path OWN_THREAD = Path.of("/proc/thread-self");
    /** A reading takes as long as a small request, so one serves for this long, and quicker requests get none. */
    private static final long READING_NS = TimeUnit.MILLISECONDS.toNanos(20);
    /** A thread that takes requests this soon after each other is not starved, so its reading serves for longer. */
    private static final long BRISK_GAP_NS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long BRISK_READING_NS = TimeUnit.MILLISECONDS.toNanos(100);
    /** With more of the cores than this, the JVM's own threads were what it waited for. */
    private static final double OWN_CROWD = 0.75;
    private static final double LEAST_SHARE = 0.1;
    private static final int LONGEST_LINE = 64;
    /** No request waits for the compilers, or for our own threads. */
    private static final Pattern SLEEPER = Pattern.compile("\\d+ \\((?!C\\d Compiler|basquin-).*\\) S ");

    private Map<Path, Long> sleepers = Map.of();
    private long lastRequestNs;
    private long readNs;
    private long waitedNs;
    private long processCpuNs;

    /** Of a thread's folder in /proc. Zero once it has ended, or where the system does not say. */
    public static long waitedNs(Path thread) {
        try (InputStream counts = new FileInputStream(thread + "/schedstat")) { // a channel takes twice the calls
            byte[] line = new byte[LONGEST_LINE];
            int length = Math.max(0, counts.read(line));
            String[] fields = new String(line, 0, length, StandardCharsets.ISO_8859_1).split(" ");
            return fields.length < 2 ? 0 : Long.parseLong(fields[1]);
        } catch (IOException unavailable) {
            return 0;
        }
    }

    /** It then also counts the longest wait of any thread that is asleep now, since the request may wait for that. */
    void watchSleepers() {
        sleepers = new HashMap<>();
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                String stat = Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1);
                if (SLEEPER.matcher(stat).lookingAt()) {
                    sleepers.put(thread, waitedNs(thread));
                }
            }
        } catch (IOException threadEnded) {
            sleepers = Map.copyOf(sleepers); // those that were read will do
        }
    }

    private long takeSleepersWaitNs() {
        long longestNs = sleepers.entrySet().stream().mapToLong(each -> waitedNs(each.getKey()) - each.getValue())
                .reduce(0, Math::max);
        sleepers = Map.of();
        return longestNs;
    }

    void beforeRequest() {
        long nowNs = System.nanoTime();
        boolean brisk = nowNs - lastRequestNs < BRISK_GAP_NS && sleepers.isEmpty();
        lastRequestNs = nowNs;
        if (readNs == 0 || nowNs - readNs > (brisk ? BRISK_READING_NS : READING_NS)) {
            readNs = nowNs;
            waitedNs = waitedNs(OWN_THREAD);
            processCpuNs = Jvm.processCpuNs();
        }
    }

    /** The part of a request that has just taken that long. */
    long starvedNs(long requestNs) {
        if (requestNs < READING_NS) {
            sleepers = Map.of();
            return 0;
        }
        long spanNs = System.nanoTime() - readNs;
        long starvedNs = waitedNs(OWN_THREAD) - waitedNs - (spanNs - requestNs);
        starvedNs = Math.min(requestNs, Math.max(0, starvedNs) + takeSleepersWaitNs());
        boolean ownCrowd = Jvm.processCpuNs() - processCpuNs
                > OWN_CROWD * spanNs * Runtime.getRuntime().availableProcessors();
        return ownCrowd || starvedNs < LEAST_SHARE * requestNs ? 0 : starvedNs;
    }
}
