package com.basquin.valve;

import com.basquin.below.Below;
import com.basquin.boundary.Jvm;
import com.basquin.boundary.NativeAgent;
import com.basquin.boundary.Provenance;
import com.basquin.boundary.VirtualThreads;
import com.basquin.coverage.Catalogue;
import com.basquin.race.RaceHunt;
import com.basquin.run.ResultStore;
import com.basquin.run.Run;
import com.basquin.run.Runs;
import com.basquin.watch.Gauges;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.catalina.Container;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;

/** Answers /__basquin/ as far as the caller's token or proof allows. */
final class ControlRoutes {
    private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();
    private static final long DEFAULT_WAIT_MS = 5000;
    private static final int MAX_BODY_CHARS = 32 << 20;

    private final Token token;
    private final Runs runs;
    private final ResultStore results;
    private final boolean attachedLate;
    private final Applications applications = new Applications();

    record Reply(int status, Object body) {
        static Reply ok(Object body) {
            return new Reply(200, body);
        }

        static Reply error(int status, String code) {
            return new Reply(status, Map.of("error", code));
        }
    }

    ControlRoutes(Token token, Runs runs, ResultStore results, boolean attachedLate) {
        this.token = token;
        this.attachedLate = attachedLate;
        this.runs = runs;
        this.results = results;
    }

    void refuse(Access access, Response response, int status, String code) throws IOException {
        send(access, response, Reply.error(status, code));
    }

    void answer(Access access, Container container, Request request, Response response) throws IOException {
        if (!access.granted()) {
            refuse(access, response, access == Access.NO_TOKEN ? 401 : 403, access.refusal());
            return;
        }
        Reply reply;
        try {
            String name = request.getRequestURI().substring(Protocol.CONTROL_PREFIX.length());
            Map<String, String> query = queryOf(request);
            reply = allows(access, name, query) ? route(container, name, query, request)
                    : Reply.error(403, "other-run");
        } catch (IllegalArgumentException | JsonParseException bad) {
            reply = new Reply(400, Map.of("error", "bad-request", "detail", bad.toString()));
        } catch (IOException | RuntimeException | InterruptedException failure) {
            reply = new Reply(500, Map.of("error", "failed", "detail", failure.toString()));
        }
        send(access, response, reply);
    }

    private static boolean allows(Access access, String route, Map<String, String> query) {
        return switch (route) {
            case "hello" -> true;
            case "result" -> access.allowsRequest(query.get("id"));
            case "abandon" -> access.allowsRequest(query.get("id")) && access.allowsRun(query.get("run"));
            default -> access.allowsRun(query.get("run"));
        };
    }

    private Reply route(Container container, String name, Map<String, String> query, Request request)
            throws IOException, InterruptedException {
        String runId = query.getOrDefault("run", "");
        return switch (name) {
            case "hello" -> Reply.ok(hello());
            case "result" -> result(query);
            case "begin" -> begin(container, runId, request);
            case "describe" -> Reply.ok(Map.of("openapi",
                    JSON.toJson(applications.describe(container, query.getOrDefault("path", "")))));
            case "end" -> {
                runs.end(runId);
                yield Reply.ok(Map.of());
            }
            default -> {
                Run run = runs.find(runId);
                if (run == null) {
                    yield Reply.error(404, "unknown-run");
                }
                yield switch (name) {
                    case "status" -> Reply.ok(run.status(query.containsKey("processors")));
                    case "watch" -> LoadRoutes.watch(run, request.getConnector());
                    case "profile" -> LoadRoutes.profile(run, query, request.getConnector());
                    case "race-hunt" ->
                            LoadRoutes.beginHunt(run, JSON.fromJson(request.getReader(), RaceHunt.Options.class));
                    case "races" -> LoadRoutes.races(run, query);
                    case "merge", "count" -> takeCoverage(run, name.equals("merge"), request);
                    default -> routeInRun(run, name, query);
                };
            }
        };
    }

    /** The body has what another replica or driver has covered. */
    private static Reply takeCoverage(Run run, boolean keep, Request request) throws IOException {
        if (run.coverage == null || request.getContentLengthLong() > MAX_BODY_CHARS) {
            return Reply.error(404, "no-coverage");
        }
        byte[] exec = Base64.getDecoder().decode(JSON.fromJson(request.getReader(), Run.Options.class).exec);
        if (!keep) {
            return Reply.ok(Map.of("covered", run.coverage.coveredTogetherWith(exec)));
        }
        run.coverage.seed(exec, false);
        return Reply.ok(Map.of());
    }

    private static Reply routeInRun(Run run, String name, Map<String, String> query) throws IOException {
        return switch (name) {
            case "gauges" -> Reply.ok(!query.containsKey("collect") ? new Gauges()
                    : query.containsKey("once") ? run.collectOnce() : run.collect(query.containsKey("expire")));
            case "retained" -> Reply.ok(Map.of("sites", run.retainedSites()));
            case "hunt" -> {
                run.survivors.forgetHunts();
                yield Reply.ok(Map.of());
            }
            case "holders" -> Optional.ofNullable(run.holders(query.containsKey("hunt")))
                    .map(rows -> Reply.ok(Map.of("holders", rows))).orElse(Reply.error(404, "heap-too-large"));
            case "running" -> Reply.ok(Map.of("threads", run.threadsRunningIn(query.getOrDefault("site", ""))));
            case "abandon" -> run.abandon(query.getOrDefault("id", "")).map(Reply::ok)
                    .orElse(Reply.error(404, "not-running"));
            case "exec" -> run.coverage == null ? Reply.error(404, "no-coverage")
                    : Reply.ok(Map.of("exec", Base64.getEncoder().encodeToString(run.coverage.exec())));
            case "xml" -> run.coverage == null ? Reply.error(404, "no-coverage")
                    : Reply.ok(query.containsKey("gzip")
                            ? Map.of("gzip", Base64.getEncoder().encodeToString(run.coverage.gzippedXmlReport()))
                            : Map.of("xml", run.coverage.xmlReport()));
            default -> Reply.error(404, "unknown-route");
        };
    }

    private Map<String, Object> hello() {
        Map<String, Object> hello = new LinkedHashMap<>();
        hello.put("protocol", Protocol.VERSION);
        hello.put("pod", Protocol.POD_NAME);
        hello.put("server", org.apache.catalina.util.ServerInfo.getServerInfo());
        hello.put("java", Runtime.version().toString());
        hello.put("threadTracking", NativeAgent.LOADED ? "jvmti" : "ThreadMXBean");
        hello.put("hooksUnavailable", Provenance.UNAVAILABLE);
        hello.put("virtualThreadsUnavailable", VirtualThreads.UNAVAILABLE);
        hello.put("allocation", Jvm.THREADS.getCurrentThreadAllocatedBytes() >= 0);
        hello.put("below", Below.UNAVAILABLE == null);
        hello.put("belowUnavailable", Below.UNAVAILABLE);
        hello.put("survivors", NativeAgent.canSampleAllocations());
        hello.put("jacoco", runs.probes != null);
        hello.put("attachedLate", attachedLate);
        return hello;
    }

    private Reply result(Map<String, String> query) throws InterruptedException {
        String id = query.getOrDefault("id", "");
        if (!results.knows(id)) {
            return Reply.error(404, "unknown-id");
        }
        long waitMs = query.containsKey("waitMs") ? Long.parseLong(query.get("waitMs")) : DEFAULT_WAIT_MS;
        return results.take(id, waitMs).map(Reply::ok)
                .orElseGet(() -> results.knows(id) ? Reply.error(504, "still-running") : Reply.error(404, "lost"));
    }

    private Reply begin(Container container, String runId, Request request) throws IOException {
        if (runId.isEmpty() || runId.length() > Protocol.MAX_ID_CHARS
                || request.getContentLengthLong() > MAX_BODY_CHARS) {
            return Reply.error(400, "bad-request");
        }
        if (VirtualThreads.isVirtual(Thread.currentThread())) {
            runs.spareCarriers.allow();
        }
        Run.Options options = Objects.requireNonNullElseGet(JSON.fromJson(request.getReader(), Run.Options.class),
                Run.Options::new);
        Catalogue catalogue = applications.catalogue(container, options.paths);
        Run run = runs.begin(runId, options, catalogue.ownClasses(), options.coverage ? catalogue : null);
        Map<String, Object> reply = hello();
        reply.put("includes", catalogue.ownClasses().patterns());
        reply.put("traces", run.traces());
        reply.put("classes", catalogue.classCount());
        reply.put("unreadableClasses", catalogue.unreadable());
        if (run.coverage != null) {
            reply.put("total", catalogue.instructions());
            reply.put("covered", run.coverage.coveredInstructions());
        }
        return Reply.ok(reply);
    }

    /** Tomcat's own parameter parsing needs a context, and the server's root may have none. */
    private static Map<String, String> queryOf(Request request) {
        Map<String, String> query = new HashMap<>();
        for (String pair : Objects.toString(request.getQueryString(), "").split("&")) {
            String[] halves = pair.split("=", 2);
            query.put(halves[0], halves.length == 2 ? URLDecoder.decode(halves[1], StandardCharsets.UTF_8) : "");
        }
        return query;
    }

    private void send(Access access, Response response, Reply reply) throws IOException {
        response.setStatus(reply.status());
        response.setContentType("application/json;charset=UTF-8");
        response.setHeader("Cache-Control", "no-store");
        response.setHeader(Protocol.VALVE, Integer.toString(Protocol.VERSION));
        response.setHeader(Protocol.POD, Protocol.POD_NAME);
        response.setHeader(Protocol.CLOCK, token.clockFor(access, Protocol.clockSeconds()));
        response.getWriter().write(JSON.toJson(reply.body()));
    }
}
