package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Sends its whole 500 well before it throws. */
@WebServlet("/fail-late")
public final class FailLateServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setStatus(500);
        response.setContentLength(0);
        response.flushBuffer();
        pause(500);
        throw new IllegalStateException("planted late");
    }
}
