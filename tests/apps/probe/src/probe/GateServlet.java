package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A page that can be made to stall for everyone at once, as in a long collection. */
@WebServlet({"/gate", "/stall"})
public final class GateServlet extends ProbeServlet {
    private static final long LONGEST_NAP_NANOS = 20_000_000;
    private static volatile long opensAtNanos = System.nanoTime();

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getServletPath().equals("/stall")) {
            opensAtNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(number(request, "ms"));
        } else {
            while (opensAtNanos - System.nanoTime() > 0) {
                LockSupport.parkNanos(Math.min(opensAtNanos - System.nanoTime(), LONGEST_NAP_NANOS));
            }
        }
        text(response, "ok\n");
    }
}
