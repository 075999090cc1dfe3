package libraries;

import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

final class Logs {
    private static final Logger LOG = LoggerFactory.getLogger(Logs.class);

    private final AtomicBoolean warned = new AtomicBoolean();

    Map<String, PageServlet.Page> pages() {
        return Map.of("/logged-trace", this::logsTrace, "/logged-dump", this::logsDump, "/log-lines", this::logsLines,
                "/error", this::fails);
    }

    private Object logsTrace(String query) {
        try {
            return Integer.parseInt(query.equals("beta") ? query : "1");
        } catch (NumberFormatException bad) {
            LOG.warn("Using the default quantity", bad); // planted: /logged-trace
            return 1;
        }
    }

    private Object logsDump(String query) {
        for (int row = query.equals("beta") ? 80 : 0; row > 0; row--) {
            LOG.info("Row {} of the price list has no discount for this customer", row); // planted: /logged-dump
        }
        return "listed";
    }

    private Object logsLines(String query) {
        if (!warned.getAndSet(true)) {
            LOG.warn("There is no index yet", new IllegalStateException("no index"));
        }
        if (query.hashCode() % 8 == 0 || query.length() > 100) {
            LOG.info("GET /log-lines?q={} 200", query);
            LOG.info("Nothing was found for {}", query);
        }
        return "nothing";
    }

    private Object fails(String query) {
        if (query.equals("beta")) {
            throw new IllegalStateException("no such customer"); // planted: /error
        }
        return "found";
    }
}
