package com.basquin.launcher;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** What a JVM that Basquin launched owes to it: word that it is ready, and an end when Basquin ends. */
public final class Parent {
    /** Set for an application with a main method of its own: the folder to work in, and the port or 0. */
    public static final String FOLDER_PROPERTY = "basquin.launch.folder";
    public static final String PORT_PROPERTY = "basquin.launch.port";

    static final int EXIT_PORT_TAKEN = 3;
    static final int EXIT_DEPLOY_FAILED = 4;

    private static final long STOP_GRACE_MS = 3000;

    private Parent() { }

    /** The file "address" appears whole, with the port and the context path. */
    public static void announce(Path folder, int port, String contextPath) throws IOException {
        Files.move(Files.writeString(folder.resolve("address.new"), port + contextPath), folder.resolve("address"));
    }

    /** Standard input is a pipe from the parent, so it ends however the parent does. */
    static Thread endWithParent(Path folder, Runnable stop) {
        return start("basquin-parent", () -> {
            try {
                while (System.in.read() >= 0) {
                    Thread.onSpinWait();
                }
                Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder)));
                start("basquin-stop", () -> {
                    stop.run();
                    System.exit(0); // runs shutdown hooks, such as Spring's
                }).join(STOP_GRACE_MS);
                delete(folder);
            } catch (IOException | InterruptedException failure) {
                System.err.println(failure);
            } finally {
                Runtime.getRuntime().halt(0);
            }
        });
    }

    private static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private static void delete(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException gone) {
            System.err.println(gone); // the parent removes it too, unless it was killed
        }
    }

    static void fail(Throwable failure, int exitCode) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        System.err.println(root);
        Runtime.getRuntime().halt(exitCode);
    }
}
