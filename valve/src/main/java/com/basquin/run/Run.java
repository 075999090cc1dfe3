package com.basquin.run;

import com.basquin.below.Below;
import com.basquin.boundary.Agent;
import com.basquin.boundary.Backlogs;
import com.basquin.boundary.Budgets;
import com.basquin.boundary.Iteration;
import com.basquin.boundary.JspLines;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Profile;
import com.basquin.boundary.SlowSampler;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.RunCoverage;
import com.basquin.load.LoadSampler;
import com.basquin.race.RaceHunt;
import com.basquin.trace.Taps;
import com.basquin.watch.Gauges;
import com.basquin.watch.Holders;
import com.basquin.watch.LeakLedger;
import com.basquin.watch.LeakSite;
import com.basquin.watch.ProcessorUse;
import com.basquin.watch.SpinWatch;
import com.basquin.watch.Stalls;
import com.basquin.watch.Survivors;
import com.basquin.weave.Weaver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that the target keeps for one campaign. */
public final class Run {
    private static final int MAX_SITES = 24;
    private static final long STARVED_AFTER_NS = TimeUnit.SECONDS.toNanos(2);

    public final Budgets budgets;
    public final long timeoutMs;
    public final Stacks stacks;
    public final LeakLedger leaks;
    public final OpenedSessions sessions;
    public final FaultTally faults;
    public final AsyncRequests asyncRequests = new AsyncRequests();
    public final ReadNames readNames = new ReadNames();
    public final KnownOperations knownOperations = new KnownOperations();
    public final Survivors survivors = new Survivors();
    public final Backlogs backlogs;
    public final LoadSampler sampler;
    /** The requests that are waiting to tell of stuck workers. */
    public final AtomicInteger watchers = new AtomicInteger();
    /** Null when coverage is not measured. */
    public final RunCoverage coverage;

    volatile long lastHeardNs = System.nanoTime();

    private final Stalls stalls;
    private final SpinWatch spinWatch;
    private final List<String> ownPatterns;
    private final boolean underLoad;
    /** Null unless its requests may be traced. */
    private final Taps taps;
    private volatile long statusNs = System.nanoTime();
    private volatile RaceHunt raceHunt;

    /** What a driver sends to begin. Every field may be left out. */
    public static final class Options {
        public Double latencyMs;
        public Double heapKb;
        public Integer threads;
        public long timeoutMs = Agent.DEFAULT_LEASE_MS;
        public int keepSessions = 256;
        public boolean coverage = true;
        /** Its requests are not told apart, so its coverage is all that the JVM runs meanwhile. */
        public boolean load;
        /** The application's classes are patched, so that requests can have their comparisons or rounds noted. */
        public boolean trace;
        /** Paths that the campaign will request, which pick the applications to cover. */
        public List<String> paths = List.of();
        /** Coverage to start from: JaCoCo's exec format in Base64. */
        public String exec;
        /** It counts as covered, but is still new to the search, which has its corpus to learn again. */
        public boolean resumed;

        public static Options fromSystemProperties() {
            Options options = new Options();
            options.latencyMs = number("basquin.latencyMs");
            options.heapKb = number("basquin.heapKb");
            options.threads = Integer.getInteger("basquin.threads");
            options.timeoutMs = Long.getLong("basquin.timeoutMs", options.timeoutMs);
            return options;
        }

        private static Double number(String property) {
            String text = System.getProperty(property);
            return text == null ? null : Double.valueOf(text);
        }
    }

    public record Status(Integer covered, Gauges gauges, List<LeakSite.Report> leaks, List<Stalls.Stall> stalls,
                         List<FaultTally.Fault> faults, long faultsDropped, long dropped, ProcessorUse processors,
                         List<Backlogs.Report> queues, String waitsInVain, String hookFailure,
                         LoadSampler.PoolUse pools, boolean watched) { }

    Run(Options options, Predicate<String> ownClasses, RunCoverage coverage, SpinWatch spinWatch) {
        this.ownPatterns = ownClasses instanceof OwnClasses own ? own.patterns() : List.of();
        this.underLoad = options.load;
        this.budgets = new Budgets(options.latencyMs, options.heapKb, options.threads);
        this.timeoutMs = options.timeoutMs;
        this.stacks = new Stacks(ownClasses);
        this.coverage = coverage;
        this.faults = new FaultTally(stacks);
        this.backlogs = new Backlogs(stacks);
        this.spinWatch = spinWatch;
        this.leaks = new LeakLedger(stacks, options.threads == null ? 0 : options.threads);
        this.stalls = new Stalls(stacks, leaks);
        this.sampler = new LoadSampler(leaks, stacks);
        this.sessions = new OpenedSessions(options.keepSessions);
        this.taps = options.trace && Below.UNAVAILABLE == null ? Taps.take(ownAndPages()) : null;
        Taps.liftIdle(); // load is measured without them, and no campaign meets their lifting halfway
    }

    private List<String> ownAndPages() {
        return Stream.concat(ownPatterns.stream(), Stream.of(JspLines.PACKAGE + "*")).toList();
    }

    public boolean traces() {
        return taps != null;
    }

    public Origin origin(String requestId, int route) {
        return new Origin(requestId, route, leaks);
    }

    public Status status() {
        return status(false);
    }

    public Status status(boolean withProcessors) {
        statusNs = System.nanoTime();
        if (underLoad && coverage != null) {
            coverage.takeWhatHasRun();
        }
        List<Stalls.Stall> stalled = new ArrayList<>(stalls.spins(spinWatch));
        stalled.addAll(stalls.deadlocks());
        return new Status(coverage == null ? null : coverage.coveredInstructions(), new Gauges(), leaks.report(),
                stalled, faults.report(), faults.dropped(), leaks.dropped(),
                withProcessors ? ProcessorUse.read() : null, backlogs.report(), requestThatWaitsInVain(),
                Weaver.failure(), sampler.takePoolUse(), watchers.get() > 0);
    }

    public long nsSinceStatus() {
        return System.nanoTime() - statusNs;
    }

    /** Null unless one is under way. */
    public RaceHunt raceHunt() {
        return raceHunt;
    }

    /** False while another campaign has one. */
    public synchronized boolean beginRaceHunt(RaceHunt.Options options) {
        endRaceHunt();
        RaceHunt hunt = new RaceHunt(leaks, stacks, ownAndPages(), options);
        raceHunt = hunt.begin() ? hunt : null;
        return raceHunt != null;
    }

    public synchronized void endRaceHunt() {
        if (raceHunt != null) {
            raceHunt.end();
            raceHunt = null;
        }
    }

    /** Null unless the current iteration has long been waiting for what a leak has taken. */
    private String requestThatWaitsInVain() {
        Iteration iteration = Agent.current();
        Origin origin = iteration == null ? null : iteration.origin;
        Thread thread = origin == null || origin.ledger != leaks ? null : iteration.thread();
        Work work = thread == null || iteration.ageNs() < STARVED_AFTER_NS ? null : Work.find(thread);
        return work != null && Leases.waitsInVain(work, origin, STARVED_AFTER_NS) ? origin.requestId : null;
    }

    /** Collects between iterations, so that no measured request pays for the pause. */
    public Gauges collect(boolean expireSessions) {
        return Agent.betweenIterations(() -> {
            leaks.sweep(); // what we hold of ended threads is not the application's
            long beganNs = System.nanoTime();
            Gauges gauges = new Gauges().collect();
            Long withSessions = gauges.retainedBytes;
            if (expireSessions && withSessions != null) {
                gauges.sessions = sessions.expireAll();
                Long without = gauges.sessions == 0 ? withSessions : gauges.collect().retainedBytes;
                gauges.sessionBytes = without == null ? null : Long.valueOf(Math.max(0, withSessions - without));
            }
            if (withSessions != null) {
                leaks.noteCollection(beganNs);
                gauges.survivors = survivors.report();
            }
            return gauges;
        });
    }

    /** One collection, for a hunt that goes by samples and has no use for the size of the sessions. */
    public Gauges collectOnce() {
        sessions.expireAll();
        return collect(false);
    }

    /** Null if the heap is too large to walk. */
    public List<Holders.Row> holders(boolean ofHuntsOnly) {
        return Agent.betweenIterations(() -> Holders.of(survivors, ofHuntsOnly));
    }

    void close() {
        leaks.close();
        survivors.forgetAll();
        sampler.stop();
        endRaceHunt();
        if (coverage != null) {
            coverage.close();
        }
        if (taps != null) {
            taps.giveBack();
        }
    }

    public List<Stacks.Weighted> retainedSites() {
        collectOnce();
        return stacks.rank(Profile.survivingAllocations(), MAX_SITES);
    }

    public long threadsRunningIn(String site) {
        return stalls.threadsRunningIn(site);
    }

    /** Says why a request has not returned, and lets the next iteration in. Empty when it is not being served. */
    public Optional<Stalls.Stall> abandon(String requestId) {
        Iteration iteration = Agent.current();
        boolean isCurrent =
                iteration != null && iteration.origin != null && iteration.origin.requestId.equals(requestId);
        Optional<Thread> serving = isCurrent ? Optional.ofNullable(SlowSampler.workerOf(iteration))
                : Work.threads().filter(thread -> serves(Work.find(thread), requestId)).findFirst();
        Optional<Stalls.Stall> stall = serving.map(thread -> stalls.diagnose(thread, spinWatch))
                .or(() -> asyncRequests.find(requestId).map(this::diagnose));
        if (isCurrent) {
            stall.filter(found -> found.samples == null)
                    .ifPresent(found -> found.samples = stacks.rank(iteration.samples.snapshot(), MAX_SITES));
            Agent.release(iteration);
        }
        return stall;
    }

    private Stalls.Stall diagnose(AsyncRequests.Open request) {
        return Work.helperOf(request.origin()).map(helper -> stalls.diagnose(helper, spinWatch))
                .orElseGet(() -> stalls.neverCompleted(request.origin(), request.servlet(), request.sinceNs()));
    }

    private static boolean serves(Work work, String requestId) {
        Origin origin = work == null || !work.inRequest ? null : work.origin;
        return origin != null && origin.requestId.equals(requestId);
    }
}
