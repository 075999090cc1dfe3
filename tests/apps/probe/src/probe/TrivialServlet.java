package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The cheapest possible page, which the benchmarks request. */
@WebServlet("/trivial")
public final class TrivialServlet extends ProbeServlet {
    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        text(response, "ok\n");
    }
}
