package com.basquin.coverage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.ExecutionDataWriter;
import org.jacoco.core.data.SessionInfo;
import org.jacoco.report.IReportVisitor;
import org.jacoco.report.xml.XMLFormatter;

/** The application's own classes, loaded or not, as JaCoCo's analyser counts them. */
public final class Catalogue {
    record Entry(String name, byte[] code) {
        void analyse(Analyzer analyzer) {
            try {
                analyzer.analyzeClass(code, name);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure); // the catalogue has read these bytes before
            }
        }
    }

    private record Count(boolean[] probes, int covered) { }

    final Map<Long, Entry> byId = new HashMap<>();

    /** Each campaign begins with the same probes, those of the start-up. */
    private final Map<Long, Count> firstCounts = new ConcurrentHashMap<>();
    private final OwnClasses ownClasses;
    private int instructions;
    private int unreadable;

    public Catalogue(List<Path> applications, List<String> configuredPatterns) throws IOException {
        Set<String> patterns = new HashSet<>(configuredPatterns);
        Map<String, byte[]> classes = new HashMap<>();
        for (Path location : applications) {
            try (WebArchive application = new WebArchive(location)) {
                OwnClasses own = new OwnClasses(
                        configuredPatterns.isEmpty() ? OwnClasses.detect(application) : configuredPatterns);
                patterns.addAll(own.patterns());
                application.classes(own).forEach(classes::putIfAbsent);
            }
        }
        ownClasses = new OwnClasses(patterns);
        classes.forEach(this::add);
    }

    private void add(String name, byte[] code) {
        try {
            new Analyzer(new ExecutionDataStore(), coverage -> {
                byId.put(coverage.getId(), new Entry(coverage.getName(), code));
                instructions += coverage.getInstructionCounter().getTotalCount();
            }).analyzeClass(code, name);
        } catch (IOException failure) {
            unreadable++;
        }
    }

    public int coveredBy(ExecutionDataStore data) {
        return data.getContents().stream().filter(type -> byId.containsKey(type.getId())).mapToInt(this::coveredIn)
                .sum();
    }

    /** The instructions of one class. */
    int coveredIn(ExecutionData type) {
        Count first = firstCounts.get(type.getId());
        if (first != null && Arrays.equals(first.probes(), type.getProbes())) {
            return first.covered();
        }
        ExecutionDataStore data = new ExecutionDataStore();
        data.put(type);
        int[] covered = {0};
        byId.get(type.getId()).analyse(
                new Analyzer(data, coverage -> covered[0] = coverage.getInstructionCounter().getCoveredCount()));
        firstCounts.putIfAbsent(type.getId(), new Count(type.getProbes().clone(), covered[0]));
        return covered[0];
    }

    /** Classes that ran with other bytes than these, and so look as if they had not run. */
    public List<String> otherVersionsIn(ExecutionDataStore data) {
        return analysed(data).getNoMatchClasses().stream().map(type -> type.getName().replace('/', '.')).sorted()
                .toList();
    }

    /** JaCoCo's XML report, by package, class, method and line. */
    public String xmlReport(ExecutionDataStore data) throws IOException {
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        writeXmlReport(data, xml);
        return xml.toString(StandardCharsets.UTF_8);
    }

    /** As text, a large application's would take much of its heap. */
    byte[] gzippedXmlReport(ExecutionDataStore data) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream xml = new GZIPOutputStream(packed)) {
            writeXmlReport(data, xml);
        }
        return packed.toByteArray();
    }

    private void writeXmlReport(ExecutionDataStore data, OutputStream xml) throws IOException {
        IReportVisitor report = new XMLFormatter().createVisitor(xml);
        report.visitInfo(List.of(), data.getContents());
        report.visitBundle(analysed(data).getBundle("basquin"), null);
        report.visitEnd();
    }

    public static byte[] execOf(ExecutionDataStore data) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ExecutionDataWriter writer = new ExecutionDataWriter(bytes);
        long now = System.currentTimeMillis();
        writer.visitSessionInfo(new SessionInfo("basquin", now, now));
        data.accept(writer);
        return bytes.toByteArray();
    }

    private CoverageBuilder analysed(ExecutionDataStore data) {
        CoverageBuilder builder = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(data, builder);
        byId.values().forEach(type -> type.analyse(analyzer));
        return builder;
    }

    public OwnClasses ownClasses() {
        return ownClasses;
    }

    /** The classes whose constants hold the text. */
    public List<String> namesMentioning(String text) {
        return byId.values().stream()
                .filter(type -> new String(type.code(), StandardCharsets.ISO_8859_1).contains(text))
                .map(type -> type.name().replace('/', '.')).sorted().toList();
    }

    public int classCount() {
        return byId.size();
    }

    public int instructions() {
        return instructions;
    }

    /** Class files that JaCoCo cannot read, which are in no total. */
    public int unreadable() {
        return unreadable;
    }
}
