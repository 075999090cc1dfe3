package com.basquin.coverage;

import com.basquin.boundary.Hints;
import com.basquin.boundary.Measurement;
import com.basquin.coverage.LiveProbes.Slot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.tools.ExecFileLoader;

/** What one campaign has covered: the application's start-up, and its own requests. */
public final class RunCoverage implements AutoCloseable {
    private final LiveProbes probes;
    private final Catalogue catalogue;
    private final ProbeScan scan;
    private final Map<Long, boolean[]> seen = new HashMap<>();
    private final Map<Long, boolean[]> carried = new HashMap<>();
    private final Map<Long, int[]> hits = new HashMap<>();
    /** The probes that the latest iteration was first to reach. */
    private final Map<Long, boolean[]> grown = new HashMap<>();
    private final ConstantMiner miner = new ConstantMiner();
    private final Set<Long> changed = new HashSet<>();
    private final Map<Long, Integer> coveredByClass = new HashMap<>();

    private int covered;

    /** Call between iterations. */
    public RunCoverage(LiveProbes probes, Catalogue catalogue) {
        this.probes = probes;
        this.catalogue = catalogue;
        this.scan = new ProbeScan(probes, catalogue);
        probes.atStartUp().forEach((id, set) -> add(seen, id, set));
        scan.everyClass(RunCoverage::discard);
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

    public synchronized void beforeIteration() {
        if (probes.takeForeignTraffic()) {
            scan.enteredClasses(RunCoverage::discard);
        }
    }

    /** For load. It leaves the probes set, since they may be another campaign's. */
    public synchronized void takeWhatHasRun() {
        scan.enteredClasses(this::see);
        scan.sweep(this::see);
    }

    /** Notes the new and the rarest probes, and in the hints, unless they are null, the new lines and constants. */
    public synchronized void afterIteration(Measurement cost, Hints hints) {
        cost.newProbes = 0;
        scan.enteredClasses(slot -> harvest(slot, cost));
        scan.sweep(slot -> {
            see(slot); // it is covered, but not thanks to this request
            discard(slot);
        });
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

    private static void discard(Slot slot) {
        for (int probe = slot.nextSet(0); probe >= 0; probe = slot.nextSet(probe + 1)) {
            slot.clear(probe);
        }
    }

    private void see(Slot slot) {
        for (int probe = slot.nextSet(0); probe >= 0; probe = slot.nextSet(probe + 1)) {
            isNew(slot, seenOf(slot), probe);
        }
    }

    private boolean[] seenOf(Slot slot) {
        return seen.computeIfAbsent(slot.id(), id -> new boolean[slot.live().length]);
    }

    /** It is no longer afterwards. */
    private boolean isNew(Slot slot, boolean[] seenOfClass, int probe) {
        if (seenOfClass[probe]) {
            return false;
        }
        seenOfClass[probe] = true;
        changed.add(slot.id());
        return true;
    }

    private void harvest(Slot slot, Measurement cost) {
        int first = slot.nextSet(0);
        if (first < 0) {
            return;
        }
        boolean[] seenOfClass = seenOf(slot);
        int[] hitsOfClass = hits.computeIfAbsent(slot.id(), id -> new int[seenOfClass.length]);
        for (int probe = first; probe >= 0; probe = slot.nextSet(probe + 1)) {
            slot.clear(probe);
            if (isNew(slot, seenOfClass, probe)) {
                grown.computeIfAbsent(slot.id(), id -> new boolean[seenOfClass.length])[probe] = true;
                cost.newProbes++;
            }
            int times = hitsOfClass[probe] = Math.min(hitsOfClass[probe], Integer.MAX_VALUE - 1) + 1;
            if (cost.rareHits == 0 || times < cost.rareHits) {
                cost.rareHits = times;
                cost.rareProbe = slot.id().intValue() + probe;
            }
        }
    }

    /** Analyses the classes that changed since the last call, without holding up any iteration. */
    public int coveredInstructions() {
        synchronized (coveredByClass) {
            ExecutionDataStore data;
            synchronized (this) {
                data = copyOf(changed, carried);
                changed.clear();
            }
            for (ExecutionData type : data.getContents()) {
                int now = catalogue.coveredIn(type);
                covered += now - coveredByClass.getOrDefault(type.getId(), 0);
                coveredByClass.put(type.getId(), now);
            }
            return covered;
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

    public byte[] gzippedXmlReport() throws IOException {
        return catalogue.gzippedXmlReport(all());
    }

    @Override
    public void close() {
        scan.close();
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
