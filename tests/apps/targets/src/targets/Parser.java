package targets;

import com.basquin.runner.IterationTarget;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Does what its input says. */
public final class Parser implements IterationTarget {
    private static final List<byte[]> KEPT = new ArrayList<>();
    private static volatile byte[] sink;

    @Override
    public void executeIteration(byte[] input) throws InterruptedException {
        String command = new String(input, StandardCharsets.UTF_8).strip();
        switch (command) {
            case "crash" -> throw new IllegalStateException("planted"); // planted: crash
            case "hungry" -> sink = new byte[8 << 20]; // planted: hungry
            case "leak" -> new Thread(LockSupport::park, "left-behind").start(); // planted: leak
            case "hang" -> new CountDownLatch(1).await(); // planted: hang
            case "keep" -> KEPT.add(new byte[16 << 10]);
            case "exit" -> System.exit(0);
            default -> Integer.parseInt(command);
        }
    }

    @Override
    public List<Class<? extends Throwable>> expectedRejections() {
        return List.of(NumberFormatException.class);
    }
}
