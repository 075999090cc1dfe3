package targets;

import com.basquin.runner.IterationTarget;
import java.util.List;

/** Does a little work and leaves nothing behind. */
public final class Tidy implements IterationTarget {
    private static volatile String sink;

    @Override
    public void executeIteration() {
        sink = String.join(",", List.of("a", "b", Long.toString(System.nanoTime())));
    }
}
