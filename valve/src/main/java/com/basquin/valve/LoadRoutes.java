package com.basquin.valve;

import com.basquin.below.Below;
import com.basquin.boundary.Agent;
import com.basquin.race.RaceHunt;
import com.basquin.run.Run;
import com.basquin.valve.ControlRoutes.Reply;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.connector.Connector;

/** The control routes that only load uses. */
final class LoadRoutes {
    private static final long LONGEST_WATCH_MS = 20_000;
    private static final long WATCH_PERIOD_MS = 100;
    private static final long SILENCE_NS = TimeUnit.SECONDS.toNanos(1);

    private LoadRoutes() { }

    /** It keeps its thread, so it can still tell of a deadlock or of spins that have taken all the others. */
    static Reply watch(Run run, Connector connector) throws InterruptedException {
        Workers.lend(connector, 1);
        run.watchers.incrementAndGet();
        try {
            for (long waitedMs = 0; waitedMs < LONGEST_WATCH_MS && run.leaks.listening(); waitedMs += WATCH_PERIOD_MS) {
                Thread.sleep(WATCH_PERIOD_MS);
                Run.Status status = run.nsSinceStatus() < SILENCE_NS ? null : run.status(true);
                if (status != null && status.stalls().stream().anyMatch(stall -> !stall.pending && !stall.inherited)) {
                    return Reply.ok(Map.of("status", status));
                }
            }
            return Reply.error(404, "nothing-stuck");
        } finally {
            run.watchers.decrementAndGet();
            Workers.lend(connector, -1);
        }
    }

    static Reply profile(Run run, Map<String, String> query, Connector connector) {
        Reply reply = Reply.ok(Collections.singletonMap("profile", run.sampler.stop()));
        if (query.containsKey("nextMs")) {
            run.sampler.start(Long.parseLong(query.get("nextMs")), Workers.limitOf(connector));
        }
        return reply;
    }

    static Reply beginHunt(Run run, RaceHunt.Options options) {
        if (Below.UNAVAILABLE != null) {
            return Reply.error(404, "no-hooks");
        }
        return run.beginRaceHunt(options) ? Reply.ok(Map.of("begun", true)) : Reply.error(409, "busy");
    }

    static Reply races(Run run, Map<String, String> query) {
        RaceHunt hunt = run.raceHunt();
        if (hunt == null) {
            return Reply.error(404, "no-hunt");
        }
        if (query.containsKey("end")) {
            run.endRaceHunt();
            return Reply.ok(Agent.betweenIterations(() -> hunt.report(true)));
        }
        hunt.focusOn(Integer.parseInt(query.getOrDefault("focus", "-1")));
        return Reply.ok(hunt.report(false));
    }
}
