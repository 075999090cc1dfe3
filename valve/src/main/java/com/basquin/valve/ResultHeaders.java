package com.basquin.valve;

import com.basquin.boundary.Budgets;
import com.basquin.boundary.Measurement;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.tomcat.util.http.MimeHeaders;

/** Puts a result on a response that is still open: in its headers, or behind its last chunk. */
final class ResultHeaders {
    /** For the status line and the headers that Tomcat adds when it commits. */
    private static final int RESERVE_BYTES = 512;
    private static final int DEFAULT_LIMIT_BYTES = 8192;
    private static final Map<Connector, Integer> LIMITS = new ConcurrentHashMap<>();
    private static final VarHandle TRAILER = trailerField();

    private ResultHeaders() { }

    static void write(Request request, Response response, Measurement cost, Budgets budgets) {
        org.apache.coyote.Response wire = response.getCoyoteResponse();
        boolean more = cost.exception != null || cost.samples != null || cost.sites != null || cost.hints != null
                || cost.operations != null || cost.timeline != null || cost.drainedBy != null || cost.rounds != null;
        String figures = figures(cost, more);
        if (wire.isCommitted()) {
            if (!more && !response.isClosed()) {
                addTrailer(wire, figures);
            }
            return;
        }
        List<String> breaches = budgets.breaches(cost);
        String detail = String.join("; ", breaches);
        MimeHeaders headers = wire.getMimeHeaders();
        int size = RESERVE_BYTES + figures.length() + detail.length() + Protocol.POD_NAME.length();
        for (int i = 0; i < headers.size(); i++) {
            size += headers.getName(i).getLength() + headers.getValue(i).getLength() + 4;
        }
        if (size > LIMITS.computeIfAbsent(request.getConnector(), ResultHeaders::limitOf)) {
            return; // Tomcat would turn the application's answer into a 500
        }
        set(headers, Protocol.COST, figures);
        set(headers, Protocol.POD, Protocol.POD_NAME);
        set(headers, Protocol.INVARIANT_COUNT, Integer.toString(breaches.size()));
        if (!breaches.isEmpty()) {
            set(headers, Protocol.INVARIANT_DETAIL, detail);
        }
    }

    /** It saves the driver a round trip on most pages, since templates flush. */
    private static void addTrailer(org.apache.coyote.Response wire, String figures) {
        if (TRAILER != null && "chunked".equals(wire.getMimeHeaders().getHeader("Transfer-Encoding"))
                && wire.getTrailerFields() == null) {
            Supplier<Map<String, String>> trailer = () -> Map.of(Protocol.COST, figures);
            TRAILER.set(wire, trailer);
        }
    }

    /** Most Tomcats' setter refuses a committed response whose only filter is the one that makes chunks. */
    private static VarHandle trailerField() {
        try {
            return MethodHandles.privateLookupIn(org.apache.coyote.Response.class, MethodHandles.lookup())
                    .findVarHandle(org.apache.coyote.Response.class, "trailerFieldsSupplier", Supplier.class);
        } catch (ReflectiveOperationException changed) {
            return null; // the driver then asks for the result
        }
    }

    /** Tomcat would make an encoder for each string. */
    private static void set(MimeHeaders headers, String name, String ascii) {
        byte[] key = name.getBytes(StandardCharsets.ISO_8859_1);
        byte[] value = ascii.getBytes(StandardCharsets.ISO_8859_1);
        headers.removeHeader(name);
        headers.addValue(key, 0, key.length).setBytes(value, 0, value.length);
    }

    private static int limitOf(Connector connector) {
        return Stream.of("maxHttpResponseHeaderSize", "maxHttpHeaderSize").map(connector::getProperty)
                .filter(Integer.class::isInstance).map(Integer.class::cast).findFirst().orElse(DEFAULT_LIMIT_BYTES);
    }

    /** A figure that was not measured is left out, as is a count of zero. */
    private static String figures(Measurement cost, boolean more) {
        StringBuilder text = new StringBuilder(192).append("ns=").append(cost.ns);
        if (cost.bytes != null) {
            text.append(";cpuNs=").append(cost.cpuNs).append(";bytes=").append(cost.bytes);
        }
        if (cost.newProbes != null) {
            text.append(";newProbes=").append(cost.newProbes);
        }
        text.append(";threads=").append(cost.threads);
        if (cost.statements != null) {
            text.append(";below=1"); // those of its figures that are left out are zero
            count(text, ";statements=", cost.statements);
            count(text, ";rows=", cost.rows);
            count(text, ";sqlNs=", cost.sqlNs);
            count(text, ";calls=", cost.calls);
            count(text, ";callBytes=", cost.callBytes);
            count(text, ";callNs=", cost.callNs);
            count(text, ";waitNs=", cost.waitNs);
            count(text, ";logged=", cost.logged);
        }
        count(text, ";logLines=", cost.logLines);
        count(text, ";traces=", cost.traces);
        count(text, ";traceBytes=", cost.traceBytes);
        count(text, ";held=", cost.held);
        count(text, ";queued=", cost.queued);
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
