package targets;

import com.basquin.watch.Gauges;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/** Changes the heap by known amounts, and prints as JSON what the gauges made of that. */
public final class HeapReadings {
    private static final int BLOCKS = 4000;
    /** With its header, a block takes 1 KB. */
    private static final int BLOCK_LENGTH = 1008;
    private static final int LOADERS = 50;
    private static final long CLEANING_MS = 300;
    private static final byte[][] KEPT = new byte[BLOCKS][];
    private static final Class<?>[] LOADED = new Class<?>[LOADERS];

    private HeapReadings() { }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException, InterruptedException {
        URL[] path = {HeapReadings.class.getProtectionDomain().getCodeSource().getLocation()};
        for (int i = 0; i < LOADERS; i++) {
            try (URLClassLoader loader = new URLClassLoader(path, null)) {
                LOADED[i] = loader.loadClass(HeapReadings.class.getName());
            }
        }
        // What start-up has left to cleaners goes only once their threads have had a turn.
        new Gauges().collect();
        Thread.sleep(CLEANING_MS);
        Gauges first = new Gauges().collect();
        Gauges second = new Gauges().collect();
        for (int i = 0; i < BLOCKS; i++) {
            KEPT[i] = new byte[BLOCK_LENGTH];
        }
        Gauges filled = new Gauges().collect();
        // Scattered garbage, which a collector may leave where it lies.
        for (int i = 0; i < BLOCKS; i += 25) {
            KEPT[i] = null;
        }
        WeakReference<byte[]> garbage = new WeakReference<>(new byte[1 << 20]);
        Gauges thinned = new Gauges().collect();
        boolean cleared = garbage.refersTo(null);
        Arrays.fill(LOADED, null);
        Gauges unloaded = new Gauges().collect();
        System.out.printf("{\"idleKb\":%d,\"idleClasses\":%d,\"filledKb\":%d,\"thinnedKb\":%d,\"cleared\":%b,"
                + "\"unloaded\":%d}%n", kb(first, second), second.classes - first.classes, kb(second, filled),
                kb(filled, thinned), cleared, thinned.classes - unloaded.classes);
    }

    private static long kb(Gauges before, Gauges after) {
        return (after.retainedBytes - before.retainedBytes) / 1024;
    }
}
