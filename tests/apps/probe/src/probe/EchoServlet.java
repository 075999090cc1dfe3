package probe;

import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Records each request as the application decoded it, and hands the records over at /echoed. */
@WebServlet({"/echo/*", "/echoed"})
@MultipartConfig(fileSizeThreshold = 1 << 20)
public final class EchoServlet extends ProbeServlet {
    private static final int MAX_RECORDS = 10_000;

    private final Deque<Map<String, Object>> records = new ArrayDeque<>();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getServletPath().equals("/echoed")) {
            reply(response, "application/json", Json.of(takeRecords()));
            return;
        }
        Map<String, Object> record = describe(request);
        keep(record);
        reply(response, "application/json", Json.of(record));
    }

    private synchronized void keep(Map<String, Object> record) {
        if (records.size() == MAX_RECORDS) {
            records.removeFirst();
        }
        records.addLast(record);
    }

    private synchronized List<Map<String, Object>> takeRecords() {
        List<Map<String, Object>> taken = List.copyOf(records);
        records.clear();
        return taken;
    }

    private static Map<String, Object> describe(HttpServletRequest request) throws IOException, ServletException {
        boolean multipart = String.valueOf(request.getContentType()).startsWith("multipart/form-data");
        Map<String, Object> record = new LinkedHashMap<>();
        record.put("method", request.getMethod());
        record.put("path", Objects.requireNonNullElse(request.getPathInfo(), ""));
        // Parameters come before the body, since reading them uses up a posted form.
        record.put("params", parameters(request));
        record.put("headers", headers(request));
        record.put("body", multipart ? "" : textOf(request.getInputStream()));
        record.put("parts", multipart ? parts(request) : Map.of());
        return record;
    }

    private static Map<String, Object> parameters(HttpServletRequest request) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        request.getParameterMap().forEach((name, values) -> parameters.put(name, List.of(values)));
        return parameters;
    }

    private static Map<String, Object> headers(HttpServletRequest request) {
        Map<String, Object> headers = new LinkedHashMap<>();
        for (String name : Collections.list(request.getHeaderNames())) {
            // Tomcat reads header bytes as Latin-1.
            byte[] bytes = String.join(", ", Collections.list(request.getHeaders(name)))
                    .getBytes(StandardCharsets.ISO_8859_1);
            headers.put(name.toLowerCase(Locale.ROOT), new String(bytes, StandardCharsets.UTF_8));
        }
        return headers;
    }

    private static Map<String, Object> parts(HttpServletRequest request) throws IOException, ServletException {
        Map<String, Object> parts = new LinkedHashMap<>();
        for (Part part : request.getParts()) {
            String fileName = Objects.requireNonNullElse(part.getSubmittedFileName(), "");
            parts.put(part.getName(), Map.of("fileName", fileName, "text", textOf(part.getInputStream())));
        }
        return parts;
    }

    private static String textOf(InputStream in) throws IOException {
        try (in) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
