package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPOutputStream;

/** The ways in which a response can be committed, sized and encoded. */
@WebServlet({"/page", "/flushed", "/status", "/sleep", "/big-headers", "/gzip"})
public final class PageServlet extends ProbeServlet {
    private static final String KILOBYTE = ("x".repeat(63) + "\n").repeat(16);

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        switch (request.getServletPath()) {
            case "/page" -> {
                response.setContentType("text/plain");
                for (int left = number(request, "kb"); left > 0; left--) {
                    response.getWriter().write(KILOBYTE);
                }
            }
            case "/flushed" -> {
                text(response, "before the flush\n");
                response.flushBuffer();
                response.getWriter().write("after the flush\n");
            }
            case "/status" -> response.sendError(number(request, "code"));
            case "/sleep" -> {
                pause(number(request, "ms"));
                text(response, "slept\n");
            }
            case "/big-headers" -> {
                response.setHeader("X-Padding", "x".repeat(number(request, "bytes")));
                text(response, "ok\n");
            }
            default -> sendCompressed(response);
        }
    }

    private static void sendCompressed(HttpServletResponse response) throws IOException {
        response.setContentType("text/html");
        response.setHeader("Content-Encoding", "gzip");
        try (OutputStream out = new GZIPOutputStream(response.getOutputStream())) {
            out.write("<!DOCTYPE html><form><input name=\"t\" value=\"zipped\"></form>"
                    .getBytes(StandardCharsets.UTF_8));
        }
    }
}
