package com.basquin.runner;

import com.basquin.boundary.Measurement;
import com.basquin.watch.Stalls;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the runner has to say, as one JSON object a line to the file that -Dbasquin.events names, and as plain lines on
 * standard error otherwise. The target may write to standard output as it likes.
 */
final class Events {
    private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    private final Writer file;
    private final Set<String> told = new HashSet<>();

    /**
     * One iteration. If it broke a budget, it was run again {@code replays} times, and the cost is that of the last
     * run that broke one, else of the last.
     */
    record Iterated(String input, Measurement cost, Measurement first, boolean rejected, boolean dirty, int replays,
                    int reproduced) { }

    record Hung(String input, long ms, Stalls.Stall stall) { }

    /** Whether the curves could be judged. The reason is null when all of them could. */
    record Judgement(boolean judged, boolean heapMeasured, String reason) { }

    Events() throws IOException {
        String path = System.getProperty("basquin.events");
        file = path == null ? null : Files.newBufferedWriter(Path.of(path));
    }

    boolean driven() {
        return file != null;
    }

    synchronized void send(String type, Object event, boolean flush) {
        try {
            if (file != null) {
                file.write(JSON.toJson(Map.of(type, event)) + "\n");
                if (flush) {
                    file.flush();
                }
            }
        } catch (IOException driverGone) {
            Runtime.getRuntime().halt(GenericRunner.EXIT_UNTRUSTWORTHY);
        }
    }

    /** Each finding is told once. Returns whether this one is new. */
    synchronized boolean finding(String kind, String what, String detail, List<String> stack) {
        boolean isNew = told.add(kind + what);
        if (isNew && file == null) {
            System.err.println(kind + ": " + what + " " + detail);
            stack.forEach(frame -> System.err.println("    " + frame));
        }
        return isNew;
    }

    synchronized int findings() {
        return told.size();
    }
}
