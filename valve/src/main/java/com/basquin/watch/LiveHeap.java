package com.basquin.watch;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * The bytes of the live objects, from the JVM's class histogram. The used heap after System.gc() will not do: some
 * collectors count it in pages of megabytes, and some flags make that call partial or turn it off.
 */
final class LiveHeap {
    private static final int TRIES = 3;
    private static final int MAX_COMPACTION_PERIOD = 8;
    private static final Pattern PARTIAL = Pattern.compile(".*(Young|Scavenge|Copy|Minor|Pauses|Concurrent GC).*");
    /** The collectors that work on the whole heap. */
    private static final List<GarbageCollectorMXBean> FULL = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !PARTIAL.matcher(collector.getName()).matches()).toList();
    private static final boolean CONCURRENT = hasCollector("Cycles");
    /** Older ones do not collect for a histogram, or leave garbage in it that looks like arrays. */
    private static final boolean HISTOGRAM_SUFFICES = Runtime.version().feature() >= 25;

    private LiveHeap() { }

    /** Collects, which also unloads classes and clears weak references. Null when the JVM would not. */
    static Long measure() {
        try {
            // Native code that holds an array, as zlib does, makes the JVM skip the collection.
            for (int tries = 0; tries < TRIES; tries++) {
                long atStart = fullCollections();
                if (!HISTOGRAM_SUFFICES) {
                    prepare();
                }
                long before = CONCURRENT ? atStart : fullCollections();
                String histogram = (String) command("gcClassHistogram", new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
                if (fullCollections() > before) {
                    return liveBytesIn(histogram);
                }
            }
            return null;
        } catch (JMException notHotSpot) {
            return usedAfterSystemGc();
        }
    }

    private static void prepare() throws JMException {
        if (CONCURRENT || hasCollector("PS MarkSweep")) {
            command("gcRun", null, null);
        } else if (hasCollector("MarkSweepCompact") && option("MarkSweepDeadRatio") > 0) {
            // The serial collector only removes all garbage every few times, so the histogram's must be one of those.
            long period = Math.min(option("MarkSweepAlwaysCompactCount"), MAX_COMPACTION_PERIOD);
            for (long left = period - 1 - fullCollections() % period; left > 0; left--) {
                command("gcRun", null, null);
            }
        }
    }

    private static boolean hasCollector(String nameEnd) {
        return FULL.stream().anyMatch(collector -> collector.getName().endsWith(nameEnd));
    }

    private static long option(String name) {
        return Long.parseLong(
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(name).getValue());
    }

    /** A row is "1: INSTANCES BYTES CLASS", and the last "Total INSTANCES BYTES". Fillers stand in for garbage. */
    private static long liveBytesIn(String histogram) {
        return histogram.lines().filter(row -> row.startsWith("Total") || row.contains("jdk.internal.vm.Filler"))
                .mapToLong(row -> Long.parseLong(row.strip().split("\\s+")[2]) * (row.startsWith("Total") ? 1 : -1))
                .sum();
    }

    private static Long usedAfterSystemGc() {
        long before = fullCollections();
        System.gc();
        return fullCollections() == before ? null : ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP).map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull).mapToLong(MemoryUsage::getUsed).sum();
    }

    private static long fullCollections() {
        return FULL.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    private static Object command(String name, Object[] arguments, String[] types) throws JMException {
        return ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), name, arguments, types);
    }
}
