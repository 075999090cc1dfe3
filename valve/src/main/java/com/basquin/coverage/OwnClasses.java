package com.basquin.coverage;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jacoco.core.runtime.WildcardMatcher;

/** Which classes are the application's own, as JaCoCo patterns such as {@code com.acme.shop.*}. */
public final class OwnClasses implements Predicate<String> {
    public static final String PROPERTY = "basquin.include";

    private static final int PACKAGE_DEPTH = 3;
    private static final Pattern DECLARED_CLASS = Pattern.compile("<(?:servlet|filter|listener)-class>\\s*([\\w.$]+)");
    private static final Pattern AGENT_INCLUDES = Pattern.compile("-javaagent:.*jacoco.*[=,]includes=([^,]+).*");

    private final List<String> patterns;
    private final WildcardMatcher matcher;

    public OwnClasses(Collection<String> patterns) {
        this.patterns = List.copyOf(new TreeSet<>(patterns));
        this.matcher = new WildcardMatcher(String.join(":", this.patterns).replace('/', '.'));
    }

    public List<String> patterns() {
        return patterns;
    }

    @Override
    public boolean test(String className) {
        return matcher.matches(className);
    }

    /** Of packages, classes or patterns, separated by colons or commas. */
    public static List<String> patternsOf(String names) {
        return Stream.of(names.split("[:,]")).filter(name -> !name.isEmpty())
                .flatMap(name -> name.contains("*") ? Stream.of(name) : Stream.of(name, name + ".*", name + "$*"))
                .toList();
    }

    /** What this JVM was told to count: -Dbasquin.include, else the JaCoCo agent's includes. Empty if neither. */
    public static List<String> configured() {
        Stream<String> ofAgent = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .map(AGENT_INCLUDES::matcher).filter(Matcher::matches).map(match -> match.group(1));
        return Stream.concat(Stream.ofNullable(System.getProperty(PROPERTY)), ofAgent)
                .filter(list -> !list.equals("*")).limit(1).flatMap(list -> Stream.of(list.split(":"))).toList();
    }

    /**
     * The packages of WEB-INF/classes and of the jars built with the WAR (same Maven group and version). An
     * application with neither is taken to be the classes that web.xml names.
     */
    public static Set<String> detect(WebArchive application) throws IOException {
        Set<String> patterns = new TreeSet<>();
        application.looseClasses().keySet().forEach(name -> patterns.addAll(patternsFor(name)));
        Set<String> builds = new HashSet<>();
        for (Path pom : application.files("META-INF/maven", "pom.properties")) {
            builds.add(groupAndVersion(Files.readAllBytes(pom)));
        }
        for (Path jar : builds.isEmpty() ? List.<Path>of() : application.jars()) {
            if (WebArchive.read(jar, entry -> entry.endsWith("/pom.properties")).values().stream()
                    .map(OwnClasses::groupAndVersion).anyMatch(builds::contains)) {
                WebArchive.read(jar, WebArchive::isClass).keySet()
                        .forEach(entry -> patterns.addAll(patternsFor(WebArchive.className(entry))));
            }
        }
        if (patterns.isEmpty()) {
            DECLARED_CLASS.matcher(application.webXml()).results().map(match -> match.group(1))
                    .filter(name -> !name.matches("org\\.apache\\.(catalina|jasper|tomcat)\\..*"))
                    .forEach(name -> patterns.addAll(patternsFor(name)));
        }
        return patterns;
    }

    private static String groupAndVersion(byte[] pomProperties) {
        return new String(pomProperties, StandardCharsets.ISO_8859_1).lines()
                .filter(line -> line.startsWith("groupId=") || line.startsWith("version=")).sorted()
                .collect(Collectors.joining(" "));
    }

    private static List<String> patternsFor(String className) {
        String[] parts = className.split("\\.");
        if (parts.length == 1) {
            String outer = className.replaceFirst("(?<=.)\\$.*", "");
            return List.of(outer, outer + "$*");
        }
        return List.of(String.join(".", Arrays.copyOf(parts, Math.min(parts.length - 1, PACKAGE_DEPTH))) + ".*");
    }
}
