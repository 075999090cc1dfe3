package com.basquin.valve;

import com.basquin.boundary.Profile;
import com.basquin.trace.Comparisons;
import com.basquin.trace.Rounds;
import com.basquin.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;

/** The names on the wire; docs/protocol.md describes them. */
final class Protocol {
    static final int VERSION = 1;
    static final String CONTROL_PREFIX = "/__basquin/";

    static final String TOKEN = "X-Basquin-Token";
    static final String REQUEST_ID = "X-Basquin-Req";
    static final String OPTIONS = "X-Basquin-Opt";

    static final String COST = "X-Basquin-Cost";
    static final String INVARIANT_COUNT = "X-Basquin-Invariant-Count";
    static final String INVARIANT_DETAIL = "X-Basquin-Invariant-Detail";
    static final String POD = "X-Basquin-Pod";
    static final String VALVE = "X-Basquin-Valve";
    static final String CLOCK = "X-Basquin-Clock";

    static final int MAX_ID_CHARS = 64;
    static final int MISDIRECTED = 421;
    static final String POD_NAME = podName();

    private Protocol() { }

    /** The run that a request's id names. */
    static String runOf(String requestId) {
        return requestId.substring(0, Math.max(0, requestId.lastIndexOf('-')));
    }

    static long clockSeconds() {
        return System.currentTimeMillis() / 1000;
    }

    /** What X-Basquin-Opt asks for: options such as "route=3", "learn" and "profile=time", with semicolons. */
    record RequestOptions(int route, boolean load, boolean learn, boolean retime, Profile.Kind profile,
                          Supplier<Trace> trace) {
        static RequestOptions parse(String header) {
            int route = -1;
            boolean load = false;
            boolean learn = false;
            boolean retime = false;
            Profile.Kind profile = null;
            Supplier<Trace> trace = null;
            for (String option : header == null ? new String[0] : header.split(";")) {
                if (option.startsWith("route=")) {
                    route = Integer.parseInt(option, "route=".length(), option.length(), 10);
                } else if (option.startsWith("profile=")) {
                    profile = Profile.Kind.valueOf(option.substring("profile=".length()).toUpperCase(Locale.ROOT));
                } else {
                    load |= option.equals("load");
                    learn |= option.equals("learn");
                    retime |= option.equals("retime");
                    trace = option.equals("compare") ? Comparisons::new : option.equals("rounds") ? Rounds::new : trace;
                }
            }
            return new RequestOptions(route, load, learn, retime, profile, trace);
        }
    }

    /** InetAddress would ask a name server. */
    private static String kernelHostName() {
        try {
            return Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
        } catch (IOException unreadable) {
            return "jvm";
        }
    }

    private static String podName() {
        String host = System.getenv().getOrDefault("HOSTNAME", kernelHostName()).replaceAll("[^\\w.-]", "_");
        return host.substring(0, Math.min(host.length(), MAX_ID_CHARS)) + ":" + ProcessHandle.current().pid();
    }
}
