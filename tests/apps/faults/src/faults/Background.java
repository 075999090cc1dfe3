package faults;

import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** With -Dfaults.background=true, a thread whose allocation and CPU time belong to no request. */
@WebListener
public final class Background implements ServletContextListener {
    private static volatile byte[] sink;

    private final Thread thread = new Thread(Background::run, "statistics");

    @Override
    public void contextInitialized(ServletContextEvent event) {
        if (Boolean.getBoolean("faults.background")) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        thread.interrupt();
    }

    private static void run() {
        do {
            for (int i = 0; i < 192; i++) {
                sink = new byte[16 * 1024];
            }
            sink[0] = (byte) Chores.compute("statistics", 3);
        } while (Chores.waitFor(10));
    }
}
