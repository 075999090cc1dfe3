package com.basquin.valve;

import com.basquin.below.Below;
import com.basquin.boundary.Activity;
import com.basquin.boundary.Agent;
import com.basquin.boundary.Hints;
import com.basquin.boundary.Iteration;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Measurement;
import com.basquin.boundary.Origin;
import com.basquin.boundary.PlainBirths;
import com.basquin.boundary.Profile;
import com.basquin.boundary.SeenExceptions;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import com.basquin.run.ResultStore;
import com.basquin.run.Run;
import com.basquin.trace.Trace;
import com.basquin.watch.Survivors;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Session;
import org.apache.catalina.connector.ClientAbortException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;

/** One request of ours, from the valve's first sight of it to its completion. No failure here reaches it. */
final class Visit {
    private static final Field SESSION = sessionField();

    private final Run run;
    private final Origin origin;
    private final long arrivedMs = System.currentTimeMillis();
    private final AtomicBoolean finished = new AtomicBoolean();
    /** Both null under load, which takes no lock and keeps no result. */
    private final Iteration iteration;
    private final ResultStore.Slot slot;
    /** Null unless it is traced. */
    private final Trace trace;
    /** Only under load, and without the JDK hooks. */
    private PlainBirths plainBirths;
    private volatile boolean wentAsynchronous;

    Visit(Run run, String id, Protocol.RequestOptions options, ResultStore results) {
        this.run = run;
        this.origin = run.origin(id, options.route());
        origin.backlogs = run.backlogs;
        origin.sampling = run.survivors.next(options.route(), options.load() ? Survivors.Closeness.LOAD
                : options.profile() == Profile.Kind.SURVIVORS ? Survivors.Closeness.HUNT : Survivors.Closeness.EXPLORE);
        if (!options.load() && Below.UNAVAILABLE == null) {
            origin.activity =
                    new Activity(options.profile() == Profile.Kind.TIMELINE || options.profile() == Profile.Kind.TIME);
        }
        this.trace = options.trace() == null || options.load() || !run.traces() ? null : options.trace().get();
        this.slot = options.load() ? null : results.reserve(id);
        this.iteration = options.load() ? null
                : new Iteration(origin, run.timeoutMs,
                        options.profile() == null ? null : new Profile(options.profile()));
        if (iteration != null) {
            iteration.hints = options.learn() ? new Hints() : null;
            iteration.watchesSleepers = options.retime();
        }
    }

    boolean underLoad() {
        return iteration == null;
    }

    void begin(Response response) {
        origin.exceptions = new SeenExceptions(response::getStatus);
        if (iteration == null) {
            resume();
        } else {
            Agent.beginIteration(iteration, run.coverage == null ? () -> { } : run.coverage::beforeIteration);
        }
        if (trace != null) {
            trace.begin();
        }
    }

    /** An asynchronous request is dispatched again. */
    void resume() {
        if (iteration == null) {
            Work.current().enterRequest(origin);
            plainBirths = PlainBirths.watchCurrentThread();
        } else {
            iteration.enter();
        }
    }

    void leave(Request request, Response response, Throwable escaped) {
        try {
            if (trace != null) {
                trace.end();
            }
            if (iteration == null) {
                Work.current().leaveRequest();
                if (plainBirths != null) {
                    plainBirths.stop(origin).forEach(origin.ledger::enter);
                }
            } else {
                iteration.leave();
            }
            if (!request.isAsync()) {
                finish(request, response, escaped);
            } else {
                continueAsynchronously(request);
            }
        } catch (RuntimeException | VirtualMachineError failure) {
            giveUp(failure);
        }
    }

    private void continueAsynchronously(Request request) {
        wentAsynchronous = true;
        run.asyncRequests.suspended(origin,
                request.getWrapper() == null ? null : request.getWrapper().getServletClass());
        if (iteration != null) {
            iteration.continueAsynchronously();
        }
    }

    /** Tomcat is done with the request, which is the only word of an asynchronous one's end. */
    void completed(Request request, Response response) {
        try {
            finish(request, response, null);
        } catch (RuntimeException | VirtualMachineError failure) {
            giveUp(failure);
        }
    }

    private void giveUp(Throwable failure) {
        origin.exceptions = null;
        origin.activity = null;
        if (iteration != null) {
            Agent.release(iteration);
            slot.fill(null);
        }
        Logger.getLogger("basquin").log(Level.FINE, "A request went unmeasured", failure);
    }

    private void finish(Request request, Response response, Throwable escaped) {
        if (finished.getAndSet(true)) {
            return;
        }
        if (wentAsynchronous) {
            run.asyncRequests.completed(origin);
        }
        int status = escaped == null ? response.getStatus() : 500;
        Throwable given = escaped == null && (status >= 400 || response.isError()) ? thrownBy(request) : escaped;
        SeenExceptions exceptions = origin.exceptions;
        origin.exceptions = null;
        Throwable thrown = status >= 500 && exceptions != null ? exceptions.blame(given, status) : given;
        noteSession(request);
        int held = Leases.requestEnded(origin);
        if (iteration == null) {
            if (status >= 500 || status < 400 && thrown != null && !isClientGone(thrown)) {
                run.faults.add(origin, status, thrown);
            }
            return;
        }
        Measurement cost = Agent.endIteration(iteration, () -> {
            Measurement measured = iteration.measure(run.stacks, thrown);
            measured.held = held;
            if (measured.operations != null && !run.knownOperations.areWorthTelling(origin.route, measured.operations)
                    && measured.timeline == null) {
                measured.operations = null;
            }
            if (run.coverage != null) {
                run.coverage.afterIteration(measured, iteration.hints);
            }
            if (iteration.hints != null) {
                run.readNames.keepNew(origin.route, iteration.hints);
                measured.hints = iteration.hints.bounded();
            }
            if (trace != null) {
                trace.addTo(measured, run.stacks);
            }
            return measured;
        });
        ResultHeaders.write(request, response, cost, run.budgets);
        slot.fill(cost);
    }

    /** Tomcat hands an application's exception to the error page, never to a valve. */
    private static Throwable thrownBy(Request request) {
        Object thrown = request.getAttribute("jakarta.servlet.error.exception");
        if (thrown == null) {
            thrown = request.getAttribute("javax.servlet.error.exception");
        }
        return thrown instanceof Throwable exception ? exception : null;
    }

    /** The driver hung up, at a time-out or the end of the load, which is no error of the application. */
    private static boolean isClientGone(Throwable thrown) {
        return Stacks.causesOf(thrown).anyMatch(ClientAbortException.class::isInstance);
    }

    private void noteSession(Request request) {
        try {
            if (SESSION.get(request) instanceof Session session) {
                if (session.getCreationTimeInternal() >= arrivedMs) {
                    run.sessions.opened(session, session::expire);
                } else {
                    run.sessions.used(session);
                }
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The getter would look a session up and touch it, which the application may not have done. */
    private static Field sessionField() {
        try {
            Field field = Request.class.getDeclaredField("session");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException changed) {
            throw new IllegalStateException(changed);
        }
    }
}
