package com.basquin.describe;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Bean Validation's annotations as the keywords of a schema. */
final class Constraints {
    private Constraints() { }

    static boolean require(Notes notes) {
        return notes.has("NotNull", "NotBlank", "NotEmpty")
                || notes.value("JsonProperty", "required").filter(Boolean.TRUE::equals).isPresent();
    }

    static void addTo(Map<String, Object> schema, Notes notes) {
        if ("string".equals(schema.get("type"))) {
            addToText(schema, notes);
        } else if ("boolean".equals(schema.get("type")) && notes.has("AssertTrue", "AssertFalse")) {
            schema.put("const", notes.has("AssertTrue"));
        } else {
            addToNumber(schema, notes);
        }
        notes.text("Schema", "example").or(() -> notes.text("ApiModelProperty", "example"))
                .filter(example -> "string".equals(schema.get("type")))
                .ifPresent(example -> schema.put("example", example));
    }

    private static void addToText(Map<String, Object> schema, Notes notes) {
        for (String size : List.of("Size", "Length")) {
            notes.value(size, "min").filter(least -> !least.equals(0))
                    .ifPresent(least -> schema.put("minLength", least));
            notes.value(size, "max").filter(most -> !most.equals(Integer.MAX_VALUE))
                    .ifPresent(most -> schema.put("maxLength", most));
        }
        if (notes.has("Email")) {
            schema.put("format", "email");
        } else if (notes.has("URL")) {
            schema.put("format", "uri");
        }
        notes.value("Digits", "integer").ifPresent(digits -> schema.put("pattern", "^\\d{1," + digits + "}$"));
        notes.text("Pattern", "regexp").ifPresent(pattern -> schema.put("pattern", "^(?:" + pattern + ")$"));
        if (schema.get("format") instanceof String format && format.startsWith("date")
                && notes.has("Future", "FutureOrPresent")) {
            schema.computeIfPresent("pattern", (key, past) -> past.toString().replace(Schemas.PAST_YEAR, "209\\d"));
        }
    }

    private static void addToNumber(Map<String, Object> schema, Notes notes) {
        if (notes.has("Positive", "PositiveOrZero")) {
            schema.put("minimum", notes.has("Positive") ? 1 : 0);
        } else if (notes.has("Negative", "NegativeOrZero")) {
            schema.put("maximum", notes.has("Negative") ? -1 : 0);
        }
        notes.value("Min", "value").or(() -> notes.value("Range", "min"))
                .ifPresent(least -> schema.put("minimum", least));
        notes.value("Max", "value").or(() -> notes.value("Range", "max"))
                .ifPresent(most -> schema.put("maximum", most));
        addDecimal(schema, notes, "DecimalMin", "minimum", "exclusiveMinimum");
        addDecimal(schema, notes, "DecimalMax", "maximum", "exclusiveMaximum");
    }

    private static void addDecimal(Map<String, Object> schema, Notes notes, String name, String inclusive,
            String exclusive) {
        notes.text(name, "value").ifPresent(bound -> schema.put(
                notes.value(name, "inclusive").filter(Boolean.FALSE::equals).isPresent() ? exclusive : inclusive,
                new BigDecimal(bound)));
    }
}
