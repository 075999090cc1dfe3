package com.basquin.coverage;

import com.basquin.boundary.Hints;
import com.basquin.boundary.Measurement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.tools.ExecFileLoader;

/** What one campaign has covered: the application's start-up, and its own requests. */
public final class RunCoverage {
    private final LiveProbes probes;
    private final Catalogue catalogue;
    private final Map<Long, boolean[]> seen = new HashMap<>();
    private final Map<Long, boolean[]> carried = new HashMap<>();
    private final Map<Long, int[]> hits = new HashMap<>();
    /** The probes that the latest iteration was first to reach. */
    private final Map<Long, boolean[]> grown = new HashMap<>();
    private final ConstantMiner miner = new ConstantMiner();
    private final Set<Long> changed = new HashSet<>();
    private final Map<Long, Integer> coveredByClass = new ConcurrentHashMap<>();

    private Tracked[] tracked = {};
    private boolean[] blank = {};
    private int knownClassCount = -1;

    private record Tracked(LiveProbes.Slot slot, boolean[] seen, int[] hits) { }

    /** Call between iterations. */
    public RunCoverage(LiveProbes probes, Catalogue catalogue) {
        this.probes = probes;
        this.catalogue = catalogue;
        probes.rememberStartUp();
        probes.atStartUp().forEach((id, set) -> add(seen, id, set));
        harvest(null);
    }

    /** Adds this campaign's earlier coverage, in JaCoCo's exec format. Reaching it again may still count as new. */
    public void seed(byte[] exec, boolean stillNew) throws IOException {
        dataIn(exec).getContents().forEach(data -> add(stillNew ? carried : seen, data.getId(), data.getProbes()));
    }

    private synchronized void add(Map<Long, boolean[]> to, long id, boolean[] set) {
        if (catalogue.byId.containsKey(id)) {
            seen.putIfAbsent(id, new boolean[set.length]);
            LiveProbes.merge(set, to.computeIfAbsent(id, unused -> new boolean[set.length]));
            changed.add(id);
        }
    }

    public void beforeIteration() {
        if (probes.takeForeignTraffic()) {
            harvest(null);
        }
    }

    /** For load. It leaves the probes set, since they may be another campaign's. */
    public synchronized void takeWhatHasRun() {
        if (probes.classCount() != knownClassCount) {
            trackNewClasses();
        }
        for (Tracked type : tracked) {
            boolean[] live = type.slot().live();
            for (int probe = 0; probe < live.length; probe++) {
                if (live[probe] && !type.seen()[probe]) {
                    type.seen()[probe] = true;
                    changed.add(type.slot().id());
                }
            }
        }
    }

    /** Notes the new and the rarest probes, and in the hints, unless they are null, the new lines and constants. */
    public synchronized void afterIteration(Measurement cost, Hints hints) {
        cost.newProbes = 0;
        harvest(cost);
        if (hints != null && !grown.isEmpty()) {
            Analyzer constants = new Analyzer(copyOf(grown.keySet(), Map.of()),
                    coverage -> miner.mine(coverage, catalogue.byId.get(coverage.getId()).code(), hints));
            ExecutionDataStore news = new ExecutionDataStore();
            Analyzer lines = new Analyzer(news, coverage -> noteLines(coverage, hints));
            grown.forEach((id, set) -> {
                Catalogue.Entry type = catalogue.byId.get(id);
                news.put(new ExecutionData(id, type.name(), set));
                type.analyse(constants);
                type.analyse(lines);
            });
        }
        grown.clear();
    }

    private static void noteLines(IClassCoverage coverage, Hints hints) {
        if (coverage.getSourceFileName() == null) {
            return;
        }
        String folder = coverage.getPackageName().isEmpty() ? "" : coverage.getPackageName() + "/";
        for (int line = coverage.getFirstLine(); line <= coverage.getLastLine(); line++) {
            if (coverage.getLine(line).getInstructionCounter().getCoveredCount() > 0) {
                hints.lines.computeIfAbsent(folder + coverage.getSourceFileName(), file -> new TreeSet<>()).add(line);
            }
        }
    }

    /** Clears the probes. They are this campaign's only if there is a measurement to note them in. */
    private synchronized void harvest(Measurement cost) {
        if (probes.classCount() != knownClassCount) {
            trackNewClasses();
        }
        for (Tracked type : tracked) {
            boolean[] live = type.slot().live();
            int at = 0;
            while (at < live.length) {
                int offset = Arrays.mismatch(live, at, live.length, blank, 0, live.length - at);
                if (offset < 0) {
                    break;
                }
                at += offset;
                live[at] = false;
                type.slot().cleared()[at] = true;
                if (cost != null) {
                    count(type, at, cost);
                }
                at++;
            }
        }
    }

    private void count(Tracked type, int probe, Measurement cost) {
        if (!type.seen()[probe]) {
            type.seen()[probe] = true;
            changed.add(type.slot().id());
            grown.computeIfAbsent(type.slot().id(), id -> new boolean[type.seen().length])[probe] = true;
            cost.newProbes++;
        }
        int times = type.hits()[probe] = Math.min(type.hits()[probe], Integer.MAX_VALUE - 1) + 1;
        if (cost.rareHits == 0 || times < cost.rareHits) {
            cost.rareHits = times;
            cost.rareProbe = (int) type.slot().id() + probe;
        }
    }

    private void trackNewClasses() {
        knownClassCount = probes.classCount();
        tracked = probes.slots().stream().filter(slot -> catalogue.byId.containsKey(slot.id()))
                .map(slot -> new Tracked(slot, seen.computeIfAbsent(slot.id(), id -> new boolean[slot.live().length]),
                        hits.computeIfAbsent(slot.id(), id -> new int[slot.live().length])))
                .toArray(Tracked[]::new);
        blank = new boolean[Arrays.stream(tracked).mapToInt(type -> type.seen().length).max().orElse(0)];
    }

    /** Analyses the classes that changed since the last call, without holding up any iteration. */
    public int coveredInstructions() {
        synchronized (coveredByClass) {
            ExecutionDataStore data;
            synchronized (this) {
                data = copyOf(changed, carried);
                changed.clear();
            }
            Analyzer analyzer = new Analyzer(data, coverage ->
                    coveredByClass.put(coverage.getId(), coverage.getInstructionCounter().getCoveredCount()));
            data.getContents().forEach(type -> catalogue.byId.get(type.getId()).analyse(analyzer));
            return coveredByClass.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    /** With another driver's coverage, which is not kept. */
    public int coveredTogetherWith(byte[] exec) throws IOException {
        ExecutionDataStore data = all();
        dataIn(exec).accept(data);
        return catalogue.coveredBy(data);
    }

    public byte[] exec() throws IOException {
        return Catalogue.execOf(all());
    }

    public String xmlReport() throws IOException {
        return catalogue.xmlReport(all());
    }

    private static ExecutionDataStore dataIn(byte[] exec) throws IOException {
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new ByteArrayInputStream(exec));
        return loader.getExecutionDataStore();
    }

    private synchronized ExecutionDataStore all() {
        return copyOf(seen.keySet(), carried);
    }

    private ExecutionDataStore copyOf(Set<Long> ids, Map<Long, boolean[]> more) {
        ExecutionDataStore data = new ExecutionDataStore();
        for (Long id : ids) {
            boolean[] set = seen.get(id).clone();
            LiveProbes.merge(more.getOrDefault(id, set), set);
            data.put(new ExecutionData(id, catalogue.byId.get(id).name(), set));
        }
        return data;
    }
}
