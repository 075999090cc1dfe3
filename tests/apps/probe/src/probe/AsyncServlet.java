package probe;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Requests that finish after the thread that took them has returned. */
@WebServlet(urlPatterns = {"/async", "/dispatch"}, asyncSupported = true, loadOnStartup = 1)
public final class AsyncServlet extends ProbeServlet {
    private final ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1);

    @Override
    public void init() {
        // Started now, so that no request is seen to start a thread.
        scheduler.prestartAllCoreThreads();
    }

    @Override
    public void destroy() {
        scheduler.shutdownNow();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        int delayMillis = number(request, "ms");
        boolean dispatches = request.getServletPath().equals("/dispatch");
        AsyncContext async = request.startAsync();
        Runnable finish = dispatches ? () -> async.dispatch("/trivial") : () -> complete(async);
        scheduler.schedule(finish, delayMillis, TimeUnit.MILLISECONDS);
    }

    private static void complete(AsyncContext async) {
        try {
            text((HttpServletResponse) async.getResponse(), "completed\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            async.complete();
        }
    }
}
