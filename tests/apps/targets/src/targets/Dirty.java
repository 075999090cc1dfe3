package targets;

import com.basquin.runner.IterationTarget;
import java.util.ArrayList;
import java.util.List;

/** Its static state overflows in every third iteration, unless it is loaded anew. */
public final class Dirty implements IterationTarget {
    private static final List<String> REGISTRY = new ArrayList<>();

    @Override
    public void initialize() {
        if (!REGISTRY.isEmpty()) {
            throw new IllegalStateException("the registry outlived a reset");
        }
    }

    @Override
    public void executeIteration() {
        REGISTRY.add("entry");
    }

    @Override
    public boolean isClean() {
        return REGISTRY.size() < 3;
    }
}
