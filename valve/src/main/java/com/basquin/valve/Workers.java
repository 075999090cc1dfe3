package com.basquin.valve;

import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardThreadExecutor;

/** The threads that serve a connector's requests. */
final class Workers {
    private static final String PROPERTY = "maxThreads";

    private static int lent;

    private Workers() { }

    /** How many the application may have; 0 if there is no such limit, as with virtual threads. */
    static synchronized int limitOf(Connector connector) {
        return Math.max(0, maxOf(connector) - lent);
    }

    /** One more or one fewer, for a request of ours that keeps its thread, so that the application has no fewer. */
    static synchronized void lend(Connector connector, int count) {
        int max = maxOf(connector);
        if (max == 0) {
            return;
        }
        lent += count;
        if (connector.getProtocolHandler().getExecutor() instanceof StandardThreadExecutor shared) {
            shared.setMaxThreads(max + count);
        } else {
            connector.setProperty(PROPERTY, Integer.toString(max + count));
        }
    }

    private static int maxOf(Connector connector) {
        Object executor = connector.getProtocolHandler().getExecutor();
        return executor instanceof StandardThreadExecutor shared ? shared.getMaxThreads()
                : executor != null && executor.getClass().getName().endsWith(".ThreadPoolExecutor")
                        && connector.getProperty(PROPERTY) instanceof Integer count ? Math.max(0, count) : 0;
    }
}
