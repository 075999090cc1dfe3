package com.basquin.coverage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.ExecutionDataWriter;
import org.jacoco.core.data.SessionInfo;
import org.jacoco.core.tools.ExecFileLoader;

/** What one campaign has covered: the application's start-up, and its own requests. */
public final class RunCoverage {
    private final LiveProbes probes;
    private final Catalogue catalogue;
    private final Map<Long, boolean[]> seen = new HashMap<>();
    private final Set<Long> changed = new HashSet<>();
    private final Map<Long, Integer> coveredByClass = new ConcurrentHashMap<>();

    private Tracked[] tracked = {};
    private boolean[] blank = {};
    private int knownClassCount = -1;

    private record Tracked(LiveProbes.Slot slot, boolean[] seen) { }

    /** Call between iterations. */
    public RunCoverage(LiveProbes probes, Catalogue catalogue) {
        this.probes = probes;
        this.catalogue = catalogue;
        probes.rememberStartUp();
        probes.atStartUp().forEach(this::add);
        harvest(false);
    }

    /** Adds coverage in JaCoCo's exec format, such as this campaign's own from before a restart. */
    public void seed(byte[] exec) throws IOException {
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new ByteArrayInputStream(exec));
        loader.getExecutionDataStore().getContents().forEach(data -> add(data.getId(), data.getProbes()));
    }

    private synchronized void add(long id, boolean[] hits) {
        if (catalogue.byId.containsKey(id)) {
            LiveProbes.merge(hits, seen.computeIfAbsent(id, unused -> new boolean[hits.length]));
            changed.add(id);
        }
    }

    public void beforeIteration() {
        if (probes.takeForeignTraffic()) {
            harvest(false);
        }
    }

    /** Returns how many probes this campaign reached for the first time. */
    public int afterIteration() {
        return harvest(true);
    }

    private synchronized int harvest(boolean ours) {
        if (probes.classCount() != knownClassCount) {
            trackNewClasses();
        }
        int fresh = 0;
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
                if (ours && !type.seen()[at]) {
                    type.seen()[at] = true;
                    changed.add(type.slot().id());
                    fresh++;
                }
                at++;
            }
        }
        return fresh;
    }

    private void trackNewClasses() {
        knownClassCount = probes.classCount();
        tracked = probes.slots().stream().filter(slot -> catalogue.byId.containsKey(slot.id()))
                .map(slot -> new Tracked(slot, seen.computeIfAbsent(slot.id(), id -> new boolean[slot.live().length])))
                .toArray(Tracked[]::new);
        blank = new boolean[Arrays.stream(tracked).mapToInt(type -> type.seen().length).max().orElse(0)];
    }

    /** Analyses the classes that changed since the last call, without holding up any iteration. */
    public int coveredInstructions() {
        synchronized (coveredByClass) {
            ExecutionDataStore data;
            synchronized (this) {
                data = copyOf(changed);
                changed.clear();
            }
            Analyzer analyzer = new Analyzer(data, coverage ->
                    coveredByClass.put(coverage.getId(), coverage.getInstructionCounter().getCoveredCount()));
            data.getContents().forEach(type -> analyse(analyzer, catalogue.byId.get(type.getId())));
            return coveredByClass.values().stream().mapToInt(Integer::intValue).sum();
        }
    }

    public byte[] exec() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ExecutionDataWriter writer = new ExecutionDataWriter(bytes);
        long now = System.currentTimeMillis();
        writer.visitSessionInfo(new SessionInfo("basquin", now, now));
        all().accept(writer);
        return bytes.toByteArray();
    }

    private synchronized ExecutionDataStore all() {
        return copyOf(seen.keySet());
    }

    private ExecutionDataStore copyOf(Set<Long> ids) {
        ExecutionDataStore data = new ExecutionDataStore();
        ids.forEach(id -> data.put(new ExecutionData(id, catalogue.byId.get(id).name(), seen.get(id).clone())));
        return data;
    }

    private static void analyse(Analyzer analyzer, Catalogue.Entry type) {
        try {
            analyzer.analyzeClass(type.code(), type.name());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure); // the catalogue has read these bytes before
        }
    }
}
