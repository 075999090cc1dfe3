package com.basquin.coverage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.data.ExecutionDataStore;

/** The application's own classes, loaded or not, as JaCoCo's analyser counts them. */
public final class Catalogue {
    record Entry(String name, byte[] code) { }

    final Map<Long, Entry> byId = new HashMap<>();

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

    public OwnClasses ownClasses() {
        return ownClasses;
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
