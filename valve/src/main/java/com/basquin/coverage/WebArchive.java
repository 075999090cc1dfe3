package com.basquin.coverage;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Reads a WAR or a Spring Boot jar, packed or not, or else plain classes. */
public final class WebArchive implements AutoCloseable {
    private final FileSystem zip;
    private final Path root;
    private final String prefix;
    private final Path location;

    public WebArchive(Path location) throws IOException {
        this.location = location;
        zip = Files.isDirectory(location) ? null : FileSystems.newFileSystem(location);
        root = zip == null ? location : zip.getPath("/");
        prefix = Stream.of("BOOT-INF", "WEB-INF").filter(folder -> Files.exists(root.resolve(folder))).findFirst()
                .orElse("");
    }

    /** This JVM's own class path. A plain jar there is taken for a library unless asked for. */
    public static List<Path> onClassPath(boolean withPlainJars) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty()).map(Path::of)
                .filter(entry -> Files.isDirectory(entry) || isArchive(entry, withPlainJars)).toList();
    }

    private static boolean isArchive(Path file, boolean orPlainJar) {
        try (WebArchive archive = new WebArchive(file)) {
            return orPlainJar || !archive.prefix.isEmpty() || archive.isExtractedBootJar();
        } catch (IOException | ProviderNotFoundException unreadable) {
            return false; // the JVM passes over it too
        }
    }

    public List<Path> files(String folder, String suffix) throws IOException {
        if (!Files.isDirectory(root.resolve(folder))) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(root.resolve(folder), FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(file -> file.toString().endsWith(suffix) && Files.isRegularFile(file)).sorted().toList();
        }
    }

    /** Of its manifest; empty when there is none. */
    public String attribute(String name) throws IOException {
        Path file = root.resolve(JarFile.MANIFEST_NAME);
        byte[] manifest = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        return Objects.toString(
                new Manifest(new ByteArrayInputStream(manifest)).getMainAttributes().getValue(name), "");
    }

    /** It has a main method that starts its own server. An executable WAR is still a WAR. */
    public boolean isBootApplication() throws IOException {
        return prefix.equals("BOOT-INF") || isExtractedBootJar();
    }

    /** What "-Djarmode=tools extract" leaves: a plain jar, with its libraries beside it. */
    private boolean isExtractedBootJar() throws IOException {
        return prefix.isEmpty() && !attribute("Spring-Boot-Version").isEmpty() && !attribute("Main-Class").isEmpty();
    }

    public List<Path> jars() throws IOException {
        if (isExtractedBootJar()) {
            return Stream.of(attribute("Class-Path").split(" "))
                    .map(entry -> location.resolveSibling(URI.create(entry).getPath())).filter(Files::isRegularFile)
                    .toList();
        }
        return prefix.isEmpty() ? List.of() : files(prefix + "/lib", ".jar");
    }

    /** Empty when there is none. Only its ASCII parts are of use. */
    public String webXml() throws IOException {
        Path file = root.resolve("WEB-INF/web.xml");
        return Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
    }

    /** The files of WEB-INF/classes by class name. */
    public Map<String, Path> looseClasses() throws IOException {
        Map<String, Path> classes = new TreeMap<>();
        String folder = prefix.isEmpty() ? "" : prefix + "/classes";
        for (Path file : files(folder, ".class")) {
            String entry = root.resolve(folder).relativize(file).toString();
            if (isClass(entry)) {
                classes.put(className(entry), file);
            }
        }
        return classes;
    }

    /** The wanted classes by name, as the class loader would find them: WEB-INF/classes first. */
    public Map<String, byte[]> classes(Predicate<String> wanted) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        for (Map.Entry<String, Path> loose : looseClasses().entrySet()) {
            if (wanted.test(loose.getKey())) {
                classes.put(loose.getKey(), Files.readAllBytes(loose.getValue()));
            }
        }
        for (Path jar : jars()) {
            read(jar, entry -> isClass(entry) && wanted.test(className(entry)))
                    .forEach((entry, code) -> classes.putIfAbsent(className(entry), code));
        }
        return classes;
    }

    /** The wanted entries of a jar, by entry name. */
    public static Map<String, byte[]> read(Path jar, Predicate<String> wanted) throws IOException {
        Map<String, byte[]> entries = new TreeMap<>();
        try (FileSystem contents = FileSystems.newFileSystem(jar);
                Stream<Path> all = Files.walk(contents.getPath("/"))) {
            for (Path file : (Iterable<Path>) all::iterator) {
                String entry = file.toString().substring(1);
                if (wanted.test(entry) && Files.isRegularFile(file)) {
                    entries.put(entry, Files.readAllBytes(file));
                }
            }
        } catch (ZipException damaged) {
            throw new IOException(jar + " is damaged: " + damaged.getMessage(), damaged);
        }
        return entries;
    }

    static boolean isClass(String entry) {
        return entry.endsWith(".class") && !entry.startsWith("META-INF/") && !entry.endsWith("module-info.class");
    }

    static String className(String entry) {
        return entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }
}
