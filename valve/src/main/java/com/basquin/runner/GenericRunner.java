package com.basquin.runner;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Provenance;
import com.basquin.run.Run;
import com.basquin.run.Runs;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Runs an {@link IterationTarget} in this JVM: {@code GenericRunner ITERATIONS CLASS [INPUT_FOLDER_OR_FILE]}.
 * Budgets and the rest are system properties; docs/in-process.md lists them. The exit codes are the command line's.
 */
public final class GenericRunner {
    static final int EXIT_FINDINGS = 1;
    static final int EXIT_BAD_INPUT = 2;
    static final int EXIT_UNTRUSTWORTHY = 3;

    private static final long LOOK_PERIOD_MS = 250;
    private static final long SETTLE_NS = TimeUnit.SECONDS.toNanos(6);
    private static final long STOP_GRACE_NS = TimeUnit.SECONDS.toNanos(2);
    private static final long CHECKPOINTS = 8;
    private static final long CHECKPOINT_NS = TimeUnit.SECONDS.toNanos(2);

    private static volatile boolean stopping;

    private GenericRunner() { }

    public static void main(String[] arguments) {
        int code;
        try {
            if (arguments.length < 2 || arguments.length > 3) {
                throw new IllegalArgumentException("usage: GenericRunner ITERATIONS CLASS [INPUT_FOLDER]");
            }
            code = run(Long.parseLong(arguments[0]), arguments[1],
                    arguments.length == 3 ? inputsIn(Path.of(arguments[2])) : Map.of("", new byte[0]));
        } catch (Exception | LinkageError failure) {
            Throwable cause = failure instanceof InvocationTargetException wrapper ? wrapper.getCause() : failure;
            System.err.println("The target cannot be run: " + cause);
            code = EXIT_BAD_INPUT;
        }
        Runtime.getRuntime().halt(code); // whatever threads the target has left
    }

    private static Map<String, byte[]> inputsIn(Path folder) throws IOException {
        Map<String, byte[]> inputs = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                inputs.put((file.equals(folder) ? file.getFileName() : folder.relativize(file)).toString(),
                        Files.readAllBytes(file));
            }
        }
        if (inputs.isEmpty()) {
            throw new IOException(folder + " holds no files");
        }
        return inputs;
    }

    private static int run(long iterations, String className, Map<String, byte[]> inputs) throws Exception {
        String tracking = Provenance.UNAVAILABLE == null ? "jvmti" : "ThreadMXBean"; // hooks first, then the target
        Events events = new Events();
        if (events.driven()) {
            Jvm.startOwnThread("basquin-parent", () -> stopWithParent(events));
        } else {
            // On a signal, or when the target calls System.exit(0).
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(events), "basquin-stop"));
        }
        Subject subject = new Subject(className);
        Run.Options options = Run.Options.fromSystemProperties();
        Runs runs = new Runs();
        Run run = runs.begin("runner", options, subject::isOwnClass, null);
        Loop loop = new Loop(subject, run, events);
        events.send("started", Map.of("java", Runtime.version().toString(), "threadTracking", tracking), true);
        Jvm.startOwnThread("basquin-runner", () -> {
            while (!loop.isHung()) {
                runs.find("runner"); // keeps the run from expiring
                loop.look();
                pause();
            }
            Runtime.getRuntime().halt(EXIT_FINDINGS); // its thread cannot be had back
        });

        List<Map.Entry<String, byte[]>> files = List.copyOf(inputs.entrySet());
        Iterator<Map.Entry<String, byte[]>> cycle =
                Stream.iterate(0, index -> (index + 1) % files.size()).map(files::get).iterator();
        long endNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Long.getLong("basquin.durationMs", 1L << 42));
        long done = 0;
        Trend trend = new Trend();
        long checkpointNs = System.nanoTime();
        boolean goOn = true;
        for (; goOn && done < iterations && !stopping && System.nanoTime() - endNs < 0; done++) {
            boolean due = done % Math.max(iterations / CHECKPOINTS, 32) == 0
                    || System.nanoTime() - checkpointNs > CHECKPOINT_NS;
            if (due && done > 0) {
                trend.add(done, run.collect(false));
                checkpointNs = System.nanoTime();
            }
            Map.Entry<String, byte[]> input = cycle.next();
            goOn = loop.iterate(input.getKey(), input.getValue());
        }
        events.send("ended", Map.of(), true);
        settle(loop);
        String whyShort = "the run was ended before there was a trend";
        if (!trend.isSettled() && goOn && !stopping && !loop.leakedThreads()) {
            whyShort = new ExtraCheckpoints(run, trend, () -> {
                Map.Entry<String, byte[]> input = cycle.next();
                return loop.iterateUnmeasured(input.getKey(), input.getValue()) && !stopping;
            }).take();
            settle(loop);
        }
        String doubt = judge(trend, whyShort, loop, events);
        if (!loop.lookForTheLastTime()) {
            doubt = "some threads were too young to judge, or could not be followed";
        }
        subject.target().close();
        events.send("closed", done, true);
        doubt = stopping ? "it was stopped" : doubt;
        if (!events.driven()) {
            System.err.println(done + " iterations, " + events.findings() + " findings, threads followed by "
                    + tracking + (doubt == null ? "" : "\nNot everything was checked: " + doubt));
        }
        return events.findings() > 0 ? EXIT_FINDINGS : doubt != null ? EXIT_UNTRUSTWORTHY : 0;
    }

    /** Gives threads that are too young to judge the time to end. */
    private static void settle(Loop loop) {
        for (long startNs = System.nanoTime(); loop.look() && !stopping && System.nanoTime() - startNs < SETTLE_NS;) {
            pause();
        }
    }

    /** Reports the trend. Returns why some of it could not be judged, or null. */
    private static String judge(Trend trend, String whyShort, Loop loop, Events events) {
        boolean judged = trend.hasEnoughPoints() && !loop.leakedThreads();
        String reason = loop.leakedThreads() ? "the threads that were left running skew the trend"
                : !judged ? whyShort : !trend.heapMeasured() ? "this JVM allows no collection to be forced" : null;
        events.send("trend", new Events.Judgement(judged, trend.heapMeasured(), reason), true);
        for (Trend.Growth growth : judged ? trend.growth() : List.<Trend.Growth>of()) {
            events.send("growth", growth, true);
            events.finding(growth.kind(), "kept growing:", growth.curve().toString(), List.of());
        }
        return reason;
    }

    private static void pause() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_PERIOD_MS));
    }

    /** Standard input is a pipe from the driver, so it ends however the driver does. */
    private static void stopWithParent(Events events) {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException failure) {
            System.err.println(failure);
        }
        stop(events);
    }

    /** The main thread ends the JVM first, if its iteration returns in time. */
    private static void stop(Events events) {
        stopping = true;
        for (long startNs = System.nanoTime(); System.nanoTime() - startNs < STOP_GRACE_NS;) {
            pause();
        }
        Runtime.getRuntime().halt(events.findings() > 0 ? EXIT_FINDINGS : EXIT_UNTRUSTWORTHY);
    }
}
