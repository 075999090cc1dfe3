package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Logger;

/** Executors and Timers made per request and forgotten, and the right ways to use them. */
@WebServlet({"/executor-leak", "/timer-leak", "/shared-pool", "/closed-executor", "/cancelled-timer"})
public final class ExecutorServlet extends TextServlet {
    private ExecutorService shared;

    @Override
    protected Object answer(String path, String query) throws InterruptedException, ExecutionException {
        return switch (path) {
            case "/executor-leak" -> convertAndForget(query);
            case "/timer-leak" -> keepAlive();
            case "/shared-pool" -> sharedPool().submit(query::strip).get();
            case "/closed-executor" -> convertAndClose(query);
            default -> convertWithDeadline(query);
        };
    }

    private static String convertAndForget(String text) throws InterruptedException, ExecutionException {
        // One line both makes the pool and starts its thread, so either stack shows it.
        return Executors.newFixedThreadPool(2).submit(text::strip).get(); // planted: /executor-leak
    }

    private static String keepAlive() {
        new Timer("keep-alive").schedule(new Reminder(), 60_000, 60_000); // planted: /timer-leak
        return "scheduled";
    }

    private synchronized ExecutorService sharedPool() {
        if (shared == null) {
            shared = Executors.newFixedThreadPool(8);
        }
        return shared;
    }

    private static String convertAndClose(String text) throws InterruptedException, ExecutionException {
        ExecutorService executor = Executors.newFixedThreadPool(2);
        try {
            return executor.submit(text::strip).get();
        } finally {
            executor.shutdown();
        }
    }

    private static String convertWithDeadline(String text) {
        Timer deadline = new Timer("deadline");
        try {
            deadline.schedule(new Reminder(), 5000);
            return text.strip();
        } finally {
            deadline.cancel();
        }
    }

    @Override
    public synchronized void destroy() {
        if (shared != null) {
            shared.shutdownNow();
        }
    }

    private static final class Reminder extends TimerTask {
        @Override
        public void run() {
            Logger.getLogger(Reminder.class.getName()).fine("due");
        }
    }
}
