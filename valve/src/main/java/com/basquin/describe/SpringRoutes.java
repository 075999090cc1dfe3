package com.basquin.describe;

import static com.basquin.describe.Notes.call;
import static com.basquin.describe.Notes.itemsOf;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The mappings of one of Spring MVC's dispatchers. */
public final class SpringRoutes {
    private static final String MAPPING = "org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping";
    private static final String NAMES = "org.springframework.core.DefaultParameterNameDiscoverer";
    /** Error pages, management and documentation. */
    private static final Pattern NOT_THE_APPLICATIONS =
            Pattern.compile("(org\\.springframework\\.(boot|data|cloud|security)|org\\.springdoc|springfox)\\..*");
    /** What Spring puts for a default that was not given. */
    private static final String NO_DEFAULT = "\n\t\t\n";

    private final Description description;
    private final String prefix;
    private final Object names;

    private SpringRoutes(Description description, String prefix, Object names) {
        this.description = description;
        this.prefix = prefix;
        this.names = names;
    }

    /** Does nothing unless the servlet is a dispatcher that has started. */
    public static void describe(Object servlet, String prefix, Description description) {
        Object beans = call(servlet, "getWebApplicationContext");
        if (beans == null) {
            return;
        }
        try {
            ClassLoader loader = beans.getClass().getClassLoader();
            SpringRoutes routes =
                    new SpringRoutes(description, prefix, loader.loadClass(NAMES).getConstructor().newInstance());
            for (; beans != null; beans = call(beans, "getParent")) {
                for (Object mapping : ((Map<?, ?>) call(beans, "getBeansOfType", loader.loadClass(MAPPING))).values()) {
                    routes.addAll(mapping);
                }
            }
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    private void addAll(Object mapping) {
        if (!NOT_THE_APPLICATIONS.matcher(mapping.getClass().getName()).matches()) {
            ((Map<?, ?>) call(mapping, "getHandlerMethods")).forEach((info, handler) ->
                    description.attempt(handler.toString(), () -> add(info, handler)));
        }
    }

    private void add(Object info, Object handler) {
        if (NOT_THE_APPLICATIONS.matcher(((Class<?>) call(handler, "getBeanType")).getName()).matches()) {
            return;
        }
        Method method = (Method) call(handler, "getMethod");
        List<Object> parameters = itemsOf(call(handler, "getMethodParameters")).toList();
        List<String> verbs = textsOf(call(call(info, "getMethodsCondition"), "getMethods"));
        boolean takesBody = parameters.stream().anyMatch(parameter -> notesOf(parameter).has("RequestBody"));
        Object paths = Objects.requireNonNullElseGet(call(info, "getPatternValues"),
                () -> call(call(info, "getPatternsCondition"), "getPatterns"));
        for (String verb : verbs.isEmpty() ? List.of(takesBody ? "POST" : "GET") : verbs) {
            Operation operation = new Operation(description.schemas, method.getName());
            String[] known = (String[]) call(names, "getParameterNames", method);
            for (int i = 0; i < parameters.size(); i++) {
                addParameter(operation, parameters.get(i), known == null ? "arg" + i : known[i],
                        verb.equals("POST") && !takesBody);
            }
            addConditions(operation, info);
            operation.gives(method.getGenericReturnType());
            textsOf(paths).forEach(path -> description.add(verb, prefix + "/" + path, operation));
        }
    }

    private static void addConditions(Operation operation, Object info) {
        textsOf(call(call(info, "getConsumesCondition"), "getConsumableMediaTypes")).stream()
                .min((one, other) -> Boolean.compare(other.contains("json"), one.contains("json")))
                .ifPresent(operation::consumes);
        for (String condition : textsOf(call(call(info, "getParamsCondition"), "getExpressions"))) {
            String[] halves = condition.split("=", 2);
            if (!halves[0].contains("!")) {
                operation.takesConstant(halves[0], halves.length == 2 ? halves[1] : "1");
            }
        }
    }

    private static void addParameter(Operation operation, Object parameter, String ownName, boolean inForm) {
        Notes notes = notesOf(parameter);
        Type type = (Type) call(parameter, "getGenericParameterType");
        type = Schemas.classOf(type) == Object.class ? (Type) call(parameter, "getParameterType") : type;
        String source = notes.find("PathVariable", "RequestParam", "RequestHeader", "RequestPart")
                .map(note -> note.annotationType().getSimpleName()).orElse(null);
        if (notes.has("RequestBody") || Schemas.classOf(type).getSimpleName().matches("(Http|Request)Entity")) {
            operation.takesBody(type);
        } else if (source != null && Schemas.isSimple(type)) {
            String fallback = notes.text(source, "defaultValue").filter(text -> !text.startsWith(NO_DEFAULT))
                    .orElse(null);
            boolean required = notes.value(source, "required").filter(Boolean.FALSE::equals).isEmpty()
                    && fallback == null;
            operation.takes(source.equals("PathVariable") ? "path" : source.equals("RequestHeader") ? "header"
                    : inForm ? "form" : "query", notes.text(source, "value", "name").orElse(ownName), type, notes,
                    required, fallback);
        } else if (Schemas.classOf(type).getSimpleName().equals("Pageable")) {
            operation.takes("query", "page", int.class, Notes.NONE, false, "0");
            operation.takes("query", "size", int.class, Notes.NONE, false, "20");
        } else if (source == null && !notes.has("CookieValue", "SessionAttribute", "RequestAttribute", "Value",
                "AuthenticationPrincipal")) {
            addBound(operation, ownName, type, notes, inForm ? "form" : "query");
        }
    }

    /** Spring binds what has no annotation from the request's parameters. */
    private static void addBound(Operation operation, String name, Type type, Notes notes, String place) {
        if (Schemas.isBean(type)) {
            for (Schemas.Property property : Schemas.propertiesOf(Schemas.classOf(type))) {
                if (Schemas.isSimple(property.type()) && !property.isReadOnly()) {
                    operation.takes(place, property.name(), property.type(), property.notes(), false, null);
                }
            }
        } else if (Schemas.isSimple(type) && !Schemas.classOf(type).getSimpleName().equals("InputStream")) {
            operation.takes(place, name, type, notes, Schemas.classOf(type).isPrimitive(), null);
        }
    }

    private static Notes notesOf(Object parameter) {
        return new Notes(List.of((Annotation[]) call(parameter, "getParameterAnnotations")));
    }

    private static List<String> textsOf(Object items) {
        return itemsOf(items).map(Object::toString).toList();
    }
}
