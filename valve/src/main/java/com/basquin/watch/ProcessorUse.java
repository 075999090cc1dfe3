package com.basquin.watch;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Starvation;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Running totals from Linux, in milliseconds: the time that this JVM ran, that its threads waited for a core, that the
 * machine was busy, and that the machine had.
 */
public record ProcessorUse(long ownMs, long waitedMs, long busyMs, long capacityMs) {
    private static final long TICK_MS = 10;

    public ProcessorUse since(ProcessorUse before) {
        return new ProcessorUse(ownMs - before.ownMs, Math.max(0, waitedMs - before.waitedMs), busyMs - before.busyMs,
                capacityMs - before.capacityMs);
    }

    /** Null where the system does not say. */
    public static ProcessorUse read() {
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            long waitedNs = 0;
            for (Path thread : threads) {
                waitedNs += Starvation.waitedNs(thread);
            }
            // User, nice, system, idle, I/O wait, interrupts, soft interrupts and steal. Niced work gives way.
            long[] ticks = Arrays.stream(Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +")).skip(1).limit(8)
                    .mapToLong(Long::parseLong).toArray();
            long all = Arrays.stream(ticks).sum();
            return new ProcessorUse(Jvm.processCpuNs() / 1_000_000, waitedNs / 1_000_000,
                    (all - ticks[1] - ticks[3] - ticks[4]) * TICK_MS, all * TICK_MS);
        } catch (IOException unavailable) {
            return null;
        }
    }
}
