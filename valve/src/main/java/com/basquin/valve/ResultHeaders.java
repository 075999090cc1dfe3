package com.basquin.valve;

import com.basquin.boundary.Budgets;
import com.basquin.boundary.Measurement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.tomcat.util.http.MimeHeaders;

/** Puts a result on a response that is still open. */
final class ResultHeaders {
    /** For the status line and the headers that Tomcat adds when it commits. */
    private static final int RESERVE_BYTES = 512;
    private static final int DEFAULT_LIMIT_BYTES = 8192;
    private static final Map<Connector, Integer> LIMITS = new ConcurrentHashMap<>();

    private ResultHeaders() { }

    /** Returns whether the headers carry every fact. */
    static boolean write(Request request, Response response, Measurement cost, Budgets budgets) {
        org.apache.coyote.Response wire = response.getCoyoteResponse();
        if (wire.isCommitted()) {
            return false;
        }
        boolean more = cost.exception != null || cost.samples != null || cost.sites != null || cost.hints != null;
        List<String> breaches = budgets.breaches(cost);
        String figures = figures(cost, more);
        String detail = String.join("; ", breaches);
        MimeHeaders headers = wire.getMimeHeaders();
        int size = RESERVE_BYTES + figures.length() + detail.length() + Protocol.POD_NAME.length();
        for (int i = 0; i < headers.size(); i++) {
            size += headers.getName(i).getLength() + headers.getValue(i).getLength() + 4;
        }
        if (size > LIMITS.computeIfAbsent(request.getConnector(), ResultHeaders::limitOf)) {
            return false; // Tomcat would turn the application's answer into a 500
        }
        headers.setValue(Protocol.COST).setString(figures);
        headers.setValue(Protocol.POD).setString(Protocol.POD_NAME);
        headers.setValue(Protocol.INVARIANT_COUNT).setString(Integer.toString(breaches.size()));
        if (!breaches.isEmpty()) {
            headers.setValue(Protocol.INVARIANT_DETAIL).setString(detail);
        }
        return !more;
    }

    private static int limitOf(Connector connector) {
        return Stream.of("maxHttpResponseHeaderSize", "maxHttpHeaderSize").map(connector::getProperty)
                .filter(Integer.class::isInstance).map(Integer.class::cast).findFirst().orElse(DEFAULT_LIMIT_BYTES);
    }

    /** A figure that was not measured is left out, as is a count of zero. */
    private static String figures(Measurement cost, boolean more) {
        StringBuilder text = new StringBuilder(96).append("ns=").append(cost.ns);
        if (cost.bytes != null) {
            text.append(";cpuNs=").append(cost.cpuNs).append(";bytes=").append(cost.bytes);
        }
        if (cost.newProbes != null) {
            text.append(";newProbes=").append(cost.newProbes);
        }
        text.append(";threads=").append(cost.threads);
        count(text, ";executors=", cost.executors);
        count(text, ";tasks=", cost.tasks);
        count(text, ";rareProbe=", cost.rareProbe);
        count(text, ";rareHits=", cost.rareHits);
        count(text, ";opened=", cost.opened);
        count(text, ";gcMs=", cost.gcMs);
        count(text, ";starvedMs=", cost.starvedMs);
        count(text, ";classes=", cost.classes);
        count(text, ";async=", cost.async ? 1 : 0);
        count(text, ";more=", more ? 1 : 0);
        return text.toString();
    }

    private static void count(StringBuilder text, String key, long value) {
        if (value != 0) {
            text.append(key).append(value);
        }
    }
}
