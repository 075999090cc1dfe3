package com.basquin.watch;

import com.basquin.boundary.Birth;
import com.basquin.boundary.Blame;
import com.basquin.boundary.Handoffs;
import com.basquin.boundary.Holding;
import com.basquin.boundary.Lease;
import com.basquin.boundary.Ledger;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Stacks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Follows what one campaign's requests left open, by route and by the code that created or took it. */
public final class LeakLedger implements Ledger {
    static final int MAX_SITES = 4096;
    static final int MAX_OPEN = 65_536;

    private static final int MAX_CALL_SITES = 16_384;
    private static final long MIN_SWEEP_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Stacks stacks;
    private final LeakSite.Rules rules;
    private final Map<Key, LeakSite> sites = new LinkedHashMap<>();
    private final Set<Integer> routesWithoutStacks = ConcurrentHashMap.newKeySet();
    private final Map<String, Boolean> ownCallSites = new ConcurrentHashMap<>();
    private int open;
    private long triedInVainNs = System.nanoTime() - MIN_SWEEP_PERIOD_NS;
    private long missed;
    private volatile boolean closed;

    private record Key(int route, Resource resource, List<StackTraceElement> creator) { }

    public LeakLedger(Stacks stacks, int threadsAllowed) {
        this(stacks, threadsAllowed, true);
    }

    LeakLedger(Stacks stacks, int threadsAllowed, boolean withGrace) {
        this.stacks = stacks;
        this.rules = new LeakSite.Rules(stacks, threadsAllowed, withGrace);
    }

    @Override
    public void enter(Holding holding) {
        List<StackTraceElement> creator = holding instanceof Birth ? List.of()
                : Arrays.stream(holding.stack()).filter(frame -> stacks.isOwn(frame.getClassName())).limit(3).toList();
        Key key = new Key(holding.origin.route, holding.resource, !creator.isEmpty() ? creator
                : Stacks.innermostApplicationFrames(holding.stack(), holding instanceof Birth ? 2 : 8));
        if (closed || holding instanceof Birth && key.creator().isEmpty()) {
            return;
        }
        if (holding.stack().length == 0) {
            routesWithoutStacks.add(key.route());
        }
        // Outside the lock, since it may load classes.
        Blame blame = holding instanceof Lease lease && !knows(key)
                ? Blame.of(stacks, lease.stack(), lease.applicationLoader()) : null;
        add(key, holding, blame);
    }

    private synchronized boolean knows(Key key) {
        return sites.containsKey(key);
    }

    private synchronized void add(Key key, Holding holding, Blame blame) {
        LeakSite site = sites.get(key);
        if (site != null && site.hasEnough()) {
            return;
        }
        if (!hasRoomFor(key) && System.nanoTime() - triedInVainNs >= MIN_SWEEP_PERIOD_NS) {
            makeRoom();
        }
        if (!hasRoomFor(key)) {
            missed++;
            return;
        }
        sites.computeIfAbsent(key, unused -> new LeakSite(rules, key.route(), key.resource(),
                blame == null && holding instanceof Lease ? Blame.of(stacks, holding.stack(), null) : blame))
                .add(holding);
        open++;
    }

    private boolean hasRoomFor(Key key) {
        return open < MAX_OPEN && (sites.size() < MAX_SITES || sites.containsKey(key));
    }

    private void makeRoom() {
        sweep();
        sites.values().removeIf(LeakSite::isAsGoodAsNew);
        if (sites.size() >= MAX_SITES) {
            sites.values().removeIf(LeakSite::isEmpty);
        }
        if (open >= MAX_OPEN || sites.size() >= MAX_SITES) {
            triedInVainNs = System.nanoTime();
        }
    }

    @Override
    public synchronized void missed() {
        missed++;
    }

    @Override
    public boolean listening() {
        return !closed;
    }

    @Override
    public boolean wantsEveryStack(int route) {
        return !routesWithoutStacks.isEmpty() && routesWithoutStacks.contains(route);
    }

    @Override
    public boolean isOwn(String site) {
        Boolean own = ownCallSites.get(site);
        if (own == null) {
            own = stacks.isOwn(site.split("\t")[0]);
            if (ownCallSites.size() < MAX_CALL_SITES) {
                ownCallSites.put(site, own);
            }
        }
        return own;
    }

    /** The run has ended. */
    public void close() {
        closed = true;
        Handoffs.forget(this);
    }

    /** Forgets what has ended. Call it often: the time of the call is taken as the time of a thread's end. */
    public synchronized void sweep() {
        for (LeakSite site : sites.values()) {
            open -= site.sweep();
        }
    }

    /** What is still reachable after a full collection is no garbage. */
    public synchronized void noteCollection(long beganNs) {
        sites.values().forEach(site -> site.noteCollection(beganNs));
    }

    /**
     * What may have leaked unreported: what was not recorded, and the threads and executors that pile up behind tasks
     * whose requests were forgotten.
     */
    public synchronized long dropped() {
        return missed + sites.entrySet().stream()
                .filter(site -> site.getKey().route() == Handoffs.FORGOTTEN.route && !site.getValue().isEmpty())
                .map(site -> site.getValue().report()).filter(report -> report.overdue() >= report.enough())
                .mapToInt(LeakSite.Report::overdue).sum();
    }

    /** The sites that have something open, or have just had a lease. */
    public synchronized List<LeakSite.Report> report() {
        sweep();
        List<LeakSite.Report> reports = new ArrayList<>();
        sites.forEach((key, site) -> {
            if (site.isWorthTelling() && key.route() != Handoffs.FORGOTTEN.route) {
                reports.add(site.report());
            }
        });
        return reports;
    }
}
