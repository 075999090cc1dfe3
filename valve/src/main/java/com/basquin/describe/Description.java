package com.basquin.describe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An application's routes, as an OpenAPI document whose paths go below its context. */
public final class Description {
    private static final int MAX_PATHS = 2000;
    private static final int MAX_GAPS = 8;
    private static final Pattern VARIABLE =
            Pattern.compile("\\{\\s*\\*?([\\w.-]+)\\s*(?::\\s*((?:[^{}]|\\{[^{}]*})*?)\\s*)?}");

    final Schemas schemas = new Schemas();

    private final Map<String, Map<String, Object>> paths = new TreeMap<>();
    private final List<String> gaps = new ArrayList<>();

    /** A route that takes nothing that is known. */
    public void add(String method, String path) {
        add(method, path, new Operation(schemas, ""));
    }

    void add(String method, String path, Operation operation) {
        Map<String, String> patterns = new HashMap<>();
        String template = VARIABLE.matcher("/" + path).replaceAll(variable -> {
            patterns.put(variable.group(1), variable.group(2));
            operation.takesUnlessKnown(variable.group(1));
            return Matcher.quoteReplacement("{" + variable.group(1) + "}");
        }).replaceAll("/+", "/").replaceAll("\\*+", "any");
        if (paths.size() < MAX_PATHS || paths.containsKey(template)) {
            paths.computeIfAbsent(template, unused -> new TreeMap<>())
                    .putIfAbsent(method.toLowerCase(Locale.ROOT), operation.document(patterns));
        } else {
            noteGap("the paths beyond the first " + MAX_PATHS);
        }
    }

    /** A class may name another that is missing, and a framework may have changed. The rest is still worth having. */
    public void attempt(String what, Runnable reading) {
        try {
            reading.run();
        } catch (RuntimeException | LinkageError failure) {
            noteGap(what + " (" + failure + ")");
        }
    }

    private void noteGap(String what) {
        if (gaps.size() < MAX_GAPS && !gaps.contains(what)) {
            gaps.add(what);
        }
    }

    public Map<String, Object> document() {
        return Map.of("openapi", "3.1.0", "paths", paths, "components", Map.of("schemas", schemas.components),
                "x-unread", gaps);
    }
}
