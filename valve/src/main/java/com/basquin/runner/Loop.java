package com.basquin.runner;

import com.basquin.boundary.Agent;
import com.basquin.boundary.Budgets;
import com.basquin.boundary.Iteration;
import com.basquin.boundary.Measurement;
import com.basquin.boundary.Profile;
import com.basquin.run.Run;
import com.basquin.watch.LeakSite;
import com.basquin.watch.Stalls;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Runs a target's iterations through the boundary, and checks between them that it is clean. */
final class Loop {
    private static final int REPLAYS = 3;
    private static final long COLD_START_NS = TimeUnit.MILLISECONDS.toNanos(Long.getLong("basquin.coldStartMs", 500));

    private final Subject subject;
    private final Run run;
    private final Events events;
    /** Threads are left to the leak ledger, which gives them time to end. */
    private final Budgets budgets;
    private final boolean hard = System.getProperty("basquin.mode", "soft").equals("hard");
    private final Set<String> confirmed = new HashSet<>();
    private long count;
    private boolean rejected;
    private boolean lookedLast;
    private boolean lostThreads;
    private volatile String input = "";
    private volatile long startedNs;
    private volatile String runningId;
    private volatile boolean leftThingsBehind;
    private volatile boolean leakedThreads;

    Loop(Subject subject, Run run, Events events) {
        this.subject = subject;
        this.run = run;
        this.events = events;
        this.budgets = new Budgets(run.budgets.latencyMs(), run.budgets.heapKb(), null);
    }

    /** Returns false when the run must stop. */
    boolean iterate(String name, byte[] bytes) throws Exception {
        input = name;
        Measurement first = measure(bytes, null);
        boolean wasRejected = rejected;
        boolean dirty = !subject.target().isClean();
        Measurement cost = first;
        int replays = 0;
        int reproduced = 0;
        Set<String> broken = kindsOf(budgets.breaches(first));
        if (!dirty && (broken.isEmpty() ? first.ns >= COLD_START_NS && count == 1 : !confirmed.containsAll(broken))) {
            // Warm-up and collections do not repeat.
            for (; replays < REPLAYS; replays++) {
                boolean profile = replays == REPLAYS - 1 && reproduced == replays;
                Measurement again = measure(bytes, !profile ? null
                        : new Profile(broken.contains("heap") ? Profile.Kind.ALLOCATION : Profile.Kind.TIME));
                boolean breaks = !budgets.breaches(again).isEmpty();
                reproduced += breaks ? 1 : 0;
                cost = breaks || reproduced < 2 ? again : cost;
            }
            cost.exception = first.exception;
            confirmed.addAll(reproduced >= 2 ? kindsOf(budgets.breaches(cost)) : Set.of());
        }
        events.send("iterated", new Events.Iterated(name, cost, replays > 0 ? first : null, wasRejected, dirty,
                replays, reproduced), replays > 0);
        boolean breach = replays == 0 ? !broken.isEmpty() : reproduced >= 2;
        tell(cost, breach, dirty);
        if (hard && events.findings() > 0) {
            return false;
        }
        boolean unclean = dirty || cost.exception != null || leftThingsBehind;
        leftThingsBehind = false;
        if (unclean && subject.reset()) {
            events.send("reset", name, true);
            return true;
        }
        return !dirty; // what follows would be measured on state that no input explains
    }

    /** An iteration whose cost and exception nobody hears of. Returns false when it left the target unclean. */
    boolean iterateUnmeasured(String name, byte[] bytes) {
        input = name;
        measure(bytes, null);
        return subject.target().isClean() && !leakedThreads;
    }

    private static Set<String> kindsOf(List<String> breaches) {
        return breaches.stream().map(breach -> breach.split(" ")[0]).collect(Collectors.toSet());
    }

    private void tell(Measurement cost, boolean breach, boolean dirty) {
        for (String text : breach ? budgets.breaches(cost) : List.<String>of()) {
            events.finding(text.split(" ")[0], "over budget:", text + " " + input, List.of());
        }
        if (cost.exception != null) {
            events.finding("server-error", cost.exception.type() + " in " + cost.exception.site(), input,
                    cost.exception.stack());
        }
        if (dirty) {
            events.finding("retention", "isClean() returned false", input, List.of());
        }
    }

    private Measurement measure(byte[] bytes, Profile profile) {
        IterationTarget target = subject.target();
        byte[] copy = bytes.clone();
        Iteration iteration = new Iteration(run.origin(++count + " " + input, 0), run.timeoutMs, profile);
        startedNs = System.nanoTime();
        runningId = iteration.origin.requestId;
        Throwable thrown = null;
        Agent.beginIteration(iteration, () -> { });
        try {
            target.executeIteration(copy);
        } catch (Throwable failure) {
            thrown = failure;
        }
        iteration.leave();
        runningId = null;
        Throwable failure = thrown;
        rejected = failure != null && target.expectedRejections().stream().anyMatch(type -> type.isInstance(failure));
        Throwable fault = rejected ? null : failure;
        Measurement cost = Agent.endIteration(iteration, () -> iteration.measure(run.stacks, fault));
        if (cost.threads + cost.executors > 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5)); // a leak must be told before it exhausts the JVM
        }
        return cost;
    }

    /** Reports what the watchers have seen. Returns whether something is still too young to judge. */
    synchronized boolean look() {
        if (lookedLast) {
            return false;
        }
        Run.Status status = run.status();
        lostThreads = status.dropped() > 0;
        events.send("status", status, true);
        for (LeakSite.Report leak : status.leaks()) {
            leftThingsBehind |= leak.leaking()
                    && events.finding(leak.kind(), "from " + leak.site(), leak.name(), leak.stack());
        }
        for (Stalls.Stall stall : status.stalls()) {
            leftThingsBehind |= !stall.pending && !stall.inRequest && !stall.inherited
                    && events.finding(stall.kind, "in " + stall.site, stall.thread, stall.stack);
        }
        leakedThreads |= leftThingsBehind;
        return status.leaks().stream().anyMatch(leak -> leak.pending() && !leak.leaking())
                || status.stalls().stream().anyMatch(stall -> stall.pending);
    }

    /** No status follows this one. Returns whether every thread and executor was followed to a verdict. */
    synchronized boolean lookForTheLastTime() {
        boolean undecided = look();
        lookedLast = true;
        return !undecided && !lostThreads;
    }

    /** Such threads hold heap, which is then no leak of its own. */
    boolean leakedThreads() {
        return leakedThreads;
    }

    /** For another thread: says whether the iteration has outlasted its time-out, and reports it if so. */
    boolean isHung() {
        String id = runningId;
        long ms = (System.nanoTime() - startedNs) / 1_000_000;
        Optional<Stalls.Stall> stall = id != null && ms >= run.timeoutMs ? run.abandon(id) : Optional.empty();
        stall.ifPresent(found -> {
            events.send("hung", new Events.Hung(input, ms, found), true);
            events.finding(found.pending ? "hang" : found.kind, "in " + found.site, input, found.stack);
        });
        return stall.isPresent();
    }
}
