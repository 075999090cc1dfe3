package probe;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Runs one thread whose allocation must not be charged to any request. */
@WebServlet("/noise")
public final class NoiseServlet extends ProbeServlet {
    private static volatile byte[] sink;

    private Thread noise;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean on = Boolean.parseBoolean(request.getParameter("on"));
        switchTo(on);
        text(response, on ? "on\n" : "off\n");
    }

    @Override
    public void destroy() {
        switchTo(false);
    }

    private synchronized void switchTo(boolean on) {
        if (on && noise == null) {
            noise = new Thread(NoiseServlet::allocate, "probe-noise");
            noise.start();
        } else if (!on && noise != null) {
            noise.interrupt();
            noise = null;
        }
    }

    private static void allocate() {
        while (!Thread.currentThread().isInterrupted()) {
            for (int i = 0; i < 256; i++) {
                sink = new byte[4096];
            }
            pause(1); // loud, but not a spin
        }
    }
}
