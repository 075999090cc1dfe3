package faults;

import jakarta.servlet.annotation.WebServlet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Threads that stay, and one that ends soon after its request. */
@WebServlet({"/daemon-leak", "/thread-leak", "/helper"})
public final class ThreadServlet extends TextServlet {
    @Override
    protected Object answer(String path, String query) {
        switch (path) {
            case "/daemon-leak" -> watchForChanges();
            case "/thread-leak" -> subscribe();
            default -> sendMail();
        }
        return "started";
    }

    /** The thread is a daemon without asking, since Tomcat's workers are. */
    private static void watchForChanges() {
        new Thread(ThreadServlet::poll, "change-watcher").start(); // planted: /daemon-leak
    }

    private static void poll() {
        while (!Thread.currentThread().isInterrupted()) {
            Chores.waitFor(30_000);
        }
    }

    private static void subscribe() {
        startUserThread(new Subscriber()); // planted: /thread-leak
    }

    private static void startUserThread(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(false);
        thread.start();
    }

    private static void sendMail() {
        new Thread(() -> Chores.waitFor(1000), "mailer").start();
    }

    /** Reads until told to stop, which nobody does. */
    private static final class Subscriber implements Runnable {
        private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();

        @Override
        public void run() {
            try {
                String message;
                do {
                    message = inbox.take();
                } while (!message.equals("stop"));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
