package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;

/** Routes that answer at once and leave a thread spinning, beside threads that are only busy. */
@WebServlet(urlPatterns = {"/spin", "/pool-spin", "/pool-task", "/busy-worker"}, loadOnStartup = 1)
public final class SpinServlet extends TextServlet {
    private final Category category = Category.ownGrandparent();
    private final ExecutorService jobs = Chores.startPool("jobs", 3);
    private final ExecutorService hasher = Chores.startPool("hasher", 1);

    // Each job runs once at a time, so a route takes one core however often it is called.
    private final Semaphore reindexing = new Semaphore(1);
    private final Semaphore rebuildingMenu = new Semaphore(1);

    @Override
    protected Object answer(String path, String query) throws InterruptedException, ExecutionException {
        return switch (path) {
            case "/spin" -> startReindexing();
            case "/pool-spin" -> queueMenuRebuild();
            case "/pool-task" -> jobs.submit(query::strip).get();
            default -> hasher.submit(() -> Chores.compute(query, 4)).get();
        };
    }

    private String startReindexing() {
        if (!reindexing.tryAcquire()) {
            return "already running";
        }
        new Thread(this::reindex, "reindexer").start();
        return "started";
    }

    private void reindex() {
        category.root(); // planted: /spin
        reindexing.release();
    }

    private String queueMenuRebuild() {
        if (!rebuildingMenu.tryAcquire()) {
            return "already running";
        }
        jobs.execute(this::rebuildMenu);
        return "queued";
    }

    private void rebuildMenu() {
        category.root(); // planted: /pool-spin
        rebuildingMenu.release();
    }

    @Override
    public void destroy() {
        jobs.shutdownNow();
        hasher.shutdownNow();
    }
}
