package com.basquin.attach;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * All of basquin-agent.jar. An agent is on the system class path, which cannot see Tomcat, so this loads the valve's
 * jar below Tomcat's own loader. Whatever fails here, the application goes on.
 */
public final class Entry {
    /** Where an attaching process reads the outcome: "ok" or "error", and then lines of detail. */
    public static final String OUTCOME_PROPERTY = "basquin.attach.outcome";

    private static final String ENGINE = "org.apache.catalina.core.StandardEngine";
    private static final String VALVE = "com.basquin.valve.BasquinValve";
    private static final String INSTALLER = "com.basquin.valve.Installer";

    /** Kept for good, since a native library can only be loaded once. */
    private static ClassLoader valveLoader;

    private Entry() { }

    /** The options are empty, or "include=com.acme:org.other". */
    public static void premain(String options, Instrumentation instrumentation) {
        String given = Objects.toString(options, "");
        try {
            if (!given.isEmpty() && !given.startsWith("include=")) {
                throw new IllegalArgumentException("its only option is include=PACKAGE, not " + given);
            }
            call(loaderBelow(ClassLoader.getPlatformClassLoader()), "com.basquin.launcher.StartUp", "prepare",
                    instrumentation, folder(), given.replaceFirst("^include=", ""));
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError failure) {
            System.err.println("Basquin measures nothing: " + messageOf(failure));
        }
    }

    /** Tomcat's engine is patched to call this as it starts. */
    public static synchronized void engineStarting(Object engine) {
        try {
            call(loaderFor(engine.getClass()), INSTALLER, "install", engine);
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError failure) {
            System.err.println("Basquin measures nothing: " + messageOf(failure));
        }
    }

    /** The options are three lines: "attach" or "detach", the packages, and the token. */
    public static synchronized void agentmain(String options, Instrumentation instrumentation) {
        try {
            System.setProperty(OUTCOME_PROPERTY, "ok\n" + act(options.split("\n", 3), instrumentation));
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError failure) {
            System.setProperty(OUTCOME_PROPERTY, "error\n" + messageOf(failure));
        }
    }

    private static Object act(String[] lines, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        List<Class<?>> loaded = Arrays.<Class<?>>asList(instrumentation.getAllLoadedClasses());
        if (loaded.stream().anyMatch(type -> type.getName().equals(VALVE) && type.getClassLoader() != valveLoader)) {
            throw new IllegalStateException("it was started with the valve, which only a restart changes");
        }
        if (lines[0].equals("detach")) {
            if (valveLoader == null) {
                throw new IllegalStateException("it has no valve");
            }
            return call(valveLoader, INSTALLER, "detach");
        }
        Class<?> engine = loaded.stream().filter(type -> type.getName().equals(ENGINE)).findFirst()
                .orElseThrow(() -> new IllegalStateException("it runs no Tomcat"));
        return call(loaderFor(engine), INSTALLER, "attach", engine, lines[1], lines[2]);
    }

    private static ClassLoader loaderFor(Class<?> engine) throws IOException {
        if (valveLoader == null) {
            // Beside this jar where it has been copied for a target, else where an installation has it.
            Path copied = folder().resolve("libbasquinjvmti.so");
            Path library = Files.exists(copied) ? copied : folder().resolve("../../lib/basquin/libbasquinjvmti.so");
            if (System.getProperty("basquin.launch.folder") == null) { // else its launcher has chosen
                System.setProperty("basquin.native.lib", library.normalize().toString());
            }
            valveLoader = loaderBelow(engine.getClassLoader());
        }
        return valveLoader;
    }

    private static ClassLoader loaderBelow(ClassLoader parent) throws IOException {
        return new URLClassLoader("basquin",
                new URL[] {folder().resolve("basquin-valve.jar").toRealPath().toUri().toURL()}, parent);
    }

    private static Path folder() throws IOException {
        try {
            return Path.of(Entry.class.getProtectionDomain().getCodeSource().getLocation().toURI()).getParent();
        } catch (URISyntaxException failure) {
            throw new IOException(failure);
        }
    }

    private static Object call(ClassLoader loader, String className, String name, Object... arguments)
            throws ReflectiveOperationException {
        return Arrays.stream(Class.forName(className, true, loader).getMethods())
                .filter(method -> method.getName().equals(name)).findFirst().orElseThrow().invoke(null, arguments);
    }

    private static String messageOf(Throwable failure) {
        Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
        return cause instanceof IllegalStateException || cause instanceof IllegalArgumentException
                ? cause.getMessage() : cause.toString();
    }
}
