package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** A page that a GET can delete from, and one that is careless with the secrets that it is sent. */
@WebServlet({"/notes", "/careless"})
public final class NotesServlet extends ProbeServlet {
    private final AtomicInteger deleted = new AtomicInteger();
    private final AtomicInteger exported = new AtomicInteger();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getServletPath().equals("/careless")) {
            String password = parameter(request, "password");
            throw new IllegalStateException("refused " + password.toUpperCase(Locale.ROOT) + " as "
                    + Base64.getEncoder().encodeToString(("a:" + password).getBytes(StandardCharsets.UTF_8)));
        }
        String operation = request.getParameter("op");
        if ("delete".equals(operation) || "9".equals(request.getParameter("removeNote"))) {
            deleted.incrementAndGet();
        } else if ("export".equals(operation)) {
            exported.incrementAndGet();
        }
        html(response, "<a href='notes?op=delete'>Bin</a> <a href='notes?op=export'>Export</a> deleted "
                + deleted + (exported.get() > 0 ? ", exported" : ""));
    }
}
