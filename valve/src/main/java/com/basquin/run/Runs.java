package com.basquin.run;

import com.basquin.boundary.Agent;
import com.basquin.boundary.Jvm;
import com.basquin.boundary.Leases;
import com.basquin.boundary.NativeAgent;
import com.basquin.boundary.SlowSampler;
import com.basquin.boundary.Work;
import com.basquin.coverage.Catalogue;
import com.basquin.coverage.LiveProbes;
import com.basquin.coverage.RunCoverage;
import com.basquin.trace.Taps;
import com.basquin.watch.SpareCarriers;
import com.basquin.watch.SpinWatch;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The campaigns that are using this JVM. Our threads run only while there is one, or its patch is still there. */
public final class Runs {
    private static final int MAX_RUNS = 16;
    private static final long LOOK_PERIOD_MS = 250;
    private static final long SILENCE_NS = TimeUnit.MINUTES.toNanos(2);

    /** Null without a JaCoCo agent. */
    public final LiveProbes probes = LiveProbes.find().orElse(null);
    public final SpareCarriers spareCarriers = new SpareCarriers();

    private final Map<String, Run> runs = new ConcurrentHashMap<>();
    private final SpinWatch spinWatch = new SpinWatch();
    private Thread watcher;

    /** Null for a campaign that was never begun here, or has gone silent. */
    public Run find(String id) {
        Run run = runs.get(id);
        if (run != null) {
            run.lastHeardNs = System.nanoTime();
        }
        return run;
    }

    /** The catalogue is null when no coverage is wanted. */
    public Run begin(String id, Run.Options options, Predicate<String> ownClasses, Catalogue catalogue)
            throws IOException {
        RunCoverage coverage = probes == null || catalogue == null || catalogue.instructions() == 0 ? null
                : Agent.betweenIterations(() -> new RunCoverage(probes, catalogue));
        if (coverage != null && options.exec != null) {
            try {
                coverage.seed(Base64.getDecoder().decode(options.exec), options.resumed);
            } catch (IOException | RuntimeException unreadable) {
                coverage.close();
                throw unreadable;
            }
        }
        Run run = new Run(options, ownClasses, coverage, spinWatch);
        synchronized (this) {
            if (runs.size() >= MAX_RUNS) {
                end(Collections.min(runs.keySet(), Comparator.comparingLong(key -> runs.get(key).lastHeardNs)));
            }
            Run replaced = runs.put(id, run);
            if (replaced != null) {
                replaced.close();
            }
            if (watcher == null) {
                watcher = Jvm.startOwnThread("basquin-watch", this::watch);
                SlowSampler.start();
                enableEvents(true);
            }
        }
        return run;
    }

    public synchronized void end(String id) {
        Run run = runs.remove(id);
        if (run == null) {
            return;
        }
        run.sessions.expireAll();
        run.close();
        if (runs.isEmpty()) {
            watcher.interrupt();
            watcher = null;
            SlowSampler.stop();
            enableEvents(false);
            spareCarriers.withdraw();
            if (probes != null) {
                probes.restore();
            }
        } else {
            Taps.liftIdle(); // a minute later, it would disturb the others again
        }
    }

    private static void enableEvents(boolean on) {
        if (NativeAgent.LOADED) {
            NativeAgent.enableEvents(on);
        }
    }

    public void endAll() {
        List.copyOf(runs.keySet()).forEach(this::end);
        Taps.liftIdle();
    }

    private void watch() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                spinWatch.look();
                spareCarriers.addIfAllAreHeld(spinWatch);
                Work.forgetEnded();
                Leases.forgetEnded();
                runs.forEach((id, run) -> {
                    run.leaks.sweep();
                    run.sessions.expireSurplus();
                    if (System.nanoTime() - run.lastHeardNs > SILENCE_NS) {
                        end(id);
                    }
                });
            } catch (RuntimeException | OutOfMemoryError failure) {
                Logger.getLogger("basquin").log(Level.WARNING, "The watcher skipped a look", failure);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_PERIOD_MS));
        }
    }
}
