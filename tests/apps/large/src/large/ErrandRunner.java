package large;

import java.util.concurrent.BlockingQueue;

/** Its thread enters one method at start-up, and covers more of it without ever calling another of the application. */
final class ErrandRunner implements Runnable {
    private final BlockingQueue<String> errands;
    private int counted;

    ErrandRunner(BlockingQueue<String> errands) {
        this.errands = errands;
    }

    @Override
    public void run() {
        try {
            while (true) {
                if (errands.take().equals("count")) {
                    counted++;
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
