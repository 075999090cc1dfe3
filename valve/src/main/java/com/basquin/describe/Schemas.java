package com.basquin.describe;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Java types as JSON schemas. It reads classes, and makes no object of the application's. */
final class Schemas {
    static final String PAST_YEAR = "202[0-3]";

    private static final int MAX_BEANS = 500;
    private static final String DAY = PAST_YEAR + "-0[1-9]-1\\d";
    private static final String TIME = "1\\d:[0-5]\\d:00";
    private static final Set<String> WRAPPERS = Set.of("Optional", "JsonNullable", "HttpEntity", "RequestEntity",
            "ResponseEntity", "CompletableFuture", "CompletionStage", "Callable", "DeferredResult", "Mono");
    private static final Set<String> FILES = Set.of("MultipartFile", "Part", "InputStream", "File");

    /** By the names that references use. */
    final Map<String, Object> components = new LinkedHashMap<>();

    record Property(String name, Type type, Notes notes) {
        boolean isReadOnly() {
            return notes.text("JsonProperty", "access").or(() -> notes.text("Schema", "accessMode"))
                    .filter("READ_ONLY"::equals).isPresent() || notes.has("GeneratedValue", "Null");
        }
    }

    static Class<?> classOf(Type type) {
        return type instanceof Class<?> plain ? plain
                : type instanceof ParameterizedType generic ? classOf(generic.getRawType())
                : type instanceof WildcardType wildcard ? classOf(wildcard.getUpperBounds()[0]) : Object.class;
    }

    private static Type lastArgumentOf(Type type) {
        return type instanceof ParameterizedType generic
                ? generic.getActualTypeArguments()[generic.getActualTypeArguments().length - 1] : Object.class;
    }

    static boolean isFile(Type type) {
        return FILES.contains(classOf(type).getSimpleName());
    }

    /** Whether it has properties of its own, and is not a framework's. */
    static boolean isBean(Type type) {
        Class<?> plain = classOf(type);
        return !plain.isPrimitive() && !plain.isArray() && !plain.isEnum() && !plain.isInterface()
                && !plain.getName().matches("(javax?|jakarta|kotlin|org\\.springframework(?!\\.samples))\\..*");
    }

    static boolean isSimple(Type type) {
        Class<?> plain = classOf(type);
        return WRAPPERS.contains(plain.getSimpleName()) || Iterable.class.isAssignableFrom(plain)
                ? isSimple(lastArgumentOf(type)) : plain.isArray() ? isSimple(plain.getComponentType())
                : !scalarOf(plain).isEmpty();
    }

    static List<Property> propertiesOf(Class<?> bean) {
        List<Property> properties = new ArrayList<>();
        for (Class<?> type = bean; type != null && isBean(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                Method getter = Arrays.stream(bean.getMethods()).filter(method -> method.getParameterCount() == 0
                        && method.getName().equalsIgnoreCase("get" + field.getName())).findFirst().orElse(null);
                Notes notes = Notes.of(field, getter);
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic()
                        && !notes.has("JsonIgnore", "JsonbTransient", "JsonBackReference")) {
                    properties.add(new Property(notes.text("JsonProperty", "value")
                            .or(() -> notes.text("SerializedName", "value")).orElse(field.getName()),
                            field.getGenericType(), notes));
                }
            }
        }
        return properties;
    }

    Map<String, Object> of(Type type, Notes notes) {
        Class<?> plain = classOf(type);
        if (WRAPPERS.contains(plain.getSimpleName())) {
            return of(lastArgumentOf(type), notes);
        }
        Map<String, Object> schema = new LinkedHashMap<>(scalarOf(plain));
        if (!schema.isEmpty()) {
            Constraints.addTo(schema, notes);
        } else if (plain.isArray() || Iterable.class.isAssignableFrom(plain)) {
            schema.put("type", "array");
            schema.put("items", of(plain.isArray() ? plain.getComponentType() : lastArgumentOf(type), Notes.NONE));
        } else if (isBean(plain) && (components.size() < MAX_BEANS || components.containsKey(plain.getName()))) {
            addBean(plain);
            schema.put("$ref", "#/components/schemas/" + plain.getName());
        } else {
            schema.put("type", "object");
        }
        return schema;
    }

    private void addBean(Class<?> bean) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        if (components.putIfAbsent(bean.getName(),
                Map.of("type", "object", "properties", properties, "required", required)) != null) {
            return;
        }
        for (Property property : propertiesOf(bean)) {
            Map<String, Object> schema = of(property.type(), property.notes());
            properties.put(property.name(), schema);
            if (property.isReadOnly()) {
                schema.put("readOnly", true);
            } else if (Constraints.require(property.notes())) {
                required.add(property.name());
            }
        }
    }

    /** Empty if it is not one value. */
    private static Map<String, Object> scalarOf(Class<?> type) {
        if (type.isEnum()) {
            return Map.of("type", "string", "enum", Arrays.stream(type.getFields()).filter(Field::isEnumConstant)
                    .map(constant -> Notes.of(constant).text("JsonProperty", "value").orElse(constant.getName()))
                    .toList());
        }
        if (isFile(type)) {
            return Map.of("type", "string", "format", "binary");
        }
        return switch (isBean(type) ? "" : type.getSimpleName()) {
            case "boolean", "Boolean" -> Map.of("type", "boolean");
            case "int", "Integer", "long", "Long", "short", "Short", "byte", "Byte", "BigInteger" ->
                    Map.of("type", "integer");
            case "double", "Double", "float", "Float", "BigDecimal" -> Map.of("type", "number");
            case "String", "CharSequence" -> Map.of("type", "string");
            case "char", "Character" -> Map.of("type", "string", "pattern", "^[a-z]$");
            case "byte[]" -> Map.of("type", "string", "format", "byte");
            case "UUID" -> Map.of("type", "string", "format", "uuid");
            case "URI", "URL" -> Map.of("type", "string", "format", "uri");
            case "LocalDate", "Date", "Calendar" -> Map.of("type", "string", "format", "date", "pattern", DAY);
            case "LocalTime" -> Map.of("type", "string", "pattern", TIME);
            case "LocalDateTime" -> Map.of("type", "string", "format", "date-time", "pattern", DAY + "T" + TIME);
            case "Instant", "OffsetDateTime", "ZonedDateTime", "Timestamp" ->
                    Map.of("type", "string", "format", "date-time", "pattern", DAY + "T" + TIME + "Z");
            default -> Map.of();
        };
    }
}
