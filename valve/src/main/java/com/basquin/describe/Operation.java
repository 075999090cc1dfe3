package com.basquin.describe;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one handler takes and gives, gathered in OpenAPI's terms. */
final class Operation {
    private final Schemas schemas;
    private final String name;
    private final List<Map<String, Object>> parameters = new ArrayList<>();
    private final Map<String, Object> formFields = new LinkedHashMap<>();
    private Map<String, Object> body;
    private Map<String, Object> answer;
    private boolean hasFile;
    private String consumes;

    Operation(Schemas schemas, String name) {
        this.schemas = schemas;
        this.name = name;
    }

    /** The place is "path", "query", "header" or "form". A default may be null. */
    void takes(String place, String parameter, Type type, Notes notes, boolean required, String fallback) {
        Map<String, Object> schema = schemas.of(type, notes);
        if (fallback != null) {
            schema.put("default", fallback);
        }
        if (place.equals("form") || Schemas.isFile(type)) {
            hasFile |= Schemas.isFile(type);
            formFields.put(parameter, schema);
        } else {
            parameters.add(Map.of("in", place, "name", parameter, "required", required, "schema", schema));
        }
    }

    /** A variable of the path that the handler itself does not declare. */
    void takesUnlessKnown(String variable) {
        if (parameters.stream().noneMatch(each -> each.get("in").equals("path") && each.get("name").equals(variable))) {
            takes("path", variable, variable.matches("id|.*Id") ? int.class : String.class, Notes.NONE, true, null);
        }
    }

    void takesConstant(String parameter, String value) {
        parameters.add(Map.of("in", "query", "name", parameter, "required", true, "schema",
                Map.of("type", "string", "const", value)));
    }

    void takesBody(Type type) {
        body = schemas.of(type, Notes.NONE);
    }

    void consumes(String mediaType) {
        consumes = mediaType.contains("*") ? null : mediaType;
    }

    void gives(Type type) {
        answer = schemas.of(type, Notes.NONE);
    }

    /** The patterns are those that the path has for its variables. */
    Map<String, Object> document(Map<String, String> patterns) {
        List<Map<String, Object>> all = new ArrayList<>();
        for (Map<String, Object> parameter : parameters) {
            String pattern = parameter.get("in").equals("path") ? patterns.get(parameter.get("name")) : null;
            all.add(pattern == null || !"string".equals(((Map<?, ?>) parameter.get("schema")).get("type")) ? parameter
                    : Map.of("in", "path", "name", parameter.get("name"), "required", true, "schema",
                            Map.of("type", "string", "pattern", "^(?:" + pattern + ")$")));
        }
        Map<String, Object> document = new LinkedHashMap<>(Map.of("operationId", name, "parameters", all));
        if (body != null) {
            String usual = "string".equals(body.get("type")) ? "text/plain" : "application/json";
            document.put("requestBody", contentOf(consumes == null ? usual : consumes, body));
        } else if (!formFields.isEmpty()) {
            document.put("requestBody", contentOf(hasFile ? "multipart/form-data" : "application/x-www-form-urlencoded",
                    Map.of("type", "object", "properties", formFields)));
        }
        if (answer != null) {
            document.put("responses", Map.of("200", contentOf("application/json", answer)));
        }
        return document;
    }

    private static Map<String, Object> contentOf(String mediaType, Map<String, Object> schema) {
        return Map.of("content", Map.of(mediaType, Map.of("schema", schema)));
    }
}
