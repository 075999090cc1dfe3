package com.basquin.valve;

import com.basquin.below.Below;
import com.basquin.boundary.JspLines;
import com.basquin.boundary.Provenance;
import com.basquin.boundary.Work;
import com.basquin.coverage.EnteredClasses;
import com.basquin.coverage.OwnClasses;
import com.basquin.run.ResultStore;
import com.basquin.run.Run;
import com.basquin.run.Runs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.AccessLog;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.tomcat.util.buf.ByteChunk;
import org.apache.tomcat.util.buf.MessageBytes;
import org.apache.tomcat.util.http.MimeHeaders;

/**
 * Measures the requests that carry the token, and lets all others straight through.
 *
 * <p>One class serves Tomcat 9, 10.1 and 11 because this package names no servlet type, not even in a throws clause
 * or in the descriptor of a method that it calls.
 */
public final class BasquinValve extends ValveBase implements AccessLog {
    private static final String VISIT_NOTE = "com.basquin.visit";
    private static final int RESULTS_KEPT = 1024;

    private final Token token;
    private final Runs runs = new Runs();
    private final ResultStore results = new ResultStore(RESULTS_KEPT);
    private final ControlRoutes control;
    private volatile boolean serving;

    public BasquinValve() {
        this(Token.load(), false);
    }

    BasquinValve(Token token, boolean attachedLate) {
        super(true);
        this.token = token;
        this.control = new ControlRoutes(token, runs, results, attachedLate);
        // Installs the hooks before the application starts the pools that they are to watch.
        if (Provenance.UNAVAILABLE != null) {
            Logger.getLogger("basquin").info("Basquin follows threads through ThreadMXBean: " + Provenance.UNAVAILABLE);
        } else if (Below.UNAVAILABLE != null) {
            Logger.getLogger("basquin").info("Basquin sees no queries, calls or resources: " + Below.UNAVAILABLE);
        } else if (runs.probes != null) {
            EnteredClasses.beginMarking();
        }
    }

    @Override
    protected synchronized void stopInternal() throws LifecycleException {
        runs.endAll();
        serving = false;
        super.stopInternal();
    }

    @Override
    public void invoke(Request request, Response response) throws IOException {
        MimeHeaders headers = request.getCoyoteRequest().getMimeHeaders();
        String offered = textOf(headers, Protocol.TOKEN);
        Access access = token.check(offered, offered == null ? 0 : Protocol.clockSeconds());
        if (!serving) {
            endStartUp();
        }
        if (request.getNote(VISIT_NOTE) instanceof Visit visit) {
            visit.resume();
            proceed(visit, request, response);
        } else if (access.granted() && isForAnotherPod(headers)) {
            control.refuse(access, response, Protocol.MISDIRECTED, "other-pod");
        } else if (isControlRoute(request)) {
            control.answer(access, getContainer(), request, response);
        } else {
            String id = access.granted() ? textOf(headers, Protocol.REQUEST_ID) : null;
            proceed(access.allowsRequest(id) ? begin(id, request, response, headers) : null, request, response);
        }
    }

    /** Null when there is no such header. Tomcat's toString() takes longer, through a cache and a decoder. */
    private static String textOf(MimeHeaders headers, String name) {
        MessageBytes value = headers.getValue(name);
        if (value == null || value.getType() != MessageBytes.T_BYTES) {
            return value == null ? null : value.toString();
        }
        ByteChunk bytes = value.getByteChunk();
        return new String(bytes.getBuffer(), bytes.getStart(), bytes.getLength(), StandardCharsets.ISO_8859_1);
    }

    /** At the first request, since Spring Boot starts Tomcat before the application. */
    private void endStartUp() {
        if (runs.probes != null) {
            runs.probes.rememberStartUp();
        }
        JspLines.findClassesWith(name -> Applications.compiledPage(getContainer(), name));
        serving = true;
    }

    /** Behind a balancer, a driver names the replica that it wants, and asks again until it gets there. */
    private static boolean isForAnotherPod(MimeHeaders headers) {
        String wanted = textOf(headers, Protocol.POD);
        return wanted != null && !wanted.equals(Protocol.POD_NAME);
    }

    private static boolean isControlRoute(Request request) {
        String path = request.getRequestURI();
        return path != null && path.startsWith(Protocol.CONTROL_PREFIX);
    }

    /** Returns null when the request cannot be measured. */
    private Visit begin(String id, Request request, Response response, MimeHeaders headers) {
        String options = textOf(headers, Protocol.OPTIONS);
        headers.removeHeader(Protocol.TOKEN);
        headers.removeHeader(Protocol.REQUEST_ID);
        headers.removeHeader(Protocol.OPTIONS);
        headers.removeHeader(Protocol.POD);
        if (id == null || id.length() > Protocol.MAX_ID_CHARS) {
            return null;
        }
        try {
            Visit visit = new Visit(runOf(id), id, Protocol.RequestOptions.parse(options), results);
            request.setNote(VISIT_NOTE, visit);
            visit.begin(response);
            return visit;
        } catch (IOException | RuntimeException | VirtualMachineError failure) {
            request.removeNote(VISIT_NOTE);
            Logger.getLogger("basquin").log(Level.FINE, "A request went unmeasured", failure);
            return null;
        }
    }

    /** Requests of no campaign, such as a script's, share one with no coverage and the system properties' budgets. */
    private Run runOf(String requestId) throws IOException {
        Run run = runs.find(Protocol.runOf(requestId));
        if (run == null) {
            run = runs.find("");
        }
        return run != null ? run
                : runs.begin("", Run.Options.fromSystemProperties(), new OwnClasses(OwnClasses.configured()), null);
    }

    private void proceed(Visit visit, Request request, Response response) {
        Work work = visit == null ? Work.current() : null;
        if (work != null) {
            work.enterRequest(null);
        }
        Throwable escaped = null;
        try {
            getNext().invoke(request, response);
        } catch (Throwable thrown) {
            escaped = thrown;
            BasquinValve.<RuntimeException>rethrow(thrown);
        } finally {
            if (runs.probes != null && (visit == null || visit.underLoad())) {
                runs.probes.noteForeignTraffic();
            }
            if (work != null) {
                work.leaveRequest();
            } else {
                visit.leave(request, response, escaped);
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Override
    public void log(Request request, Response response, long time) {
        if (request.getNote(VISIT_NOTE) instanceof Visit visit) {
            visit.completed(request, response);
        }
    }

    @Override
    public void setRequestAttributesEnabled(boolean enabled) {
        // Nothing is written to a log.
    }

    @Override
    public boolean getRequestAttributesEnabled() {
        return false;
    }
}
