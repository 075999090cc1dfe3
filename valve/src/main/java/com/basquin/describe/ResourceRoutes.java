package com.basquin.describe;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The resources of JAX-RS, from their annotations, so that every implementation reads alike. */
public final class ResourceRoutes {
    private static final int DEEPEST_LOCATOR = 3;
    private static final Map<String, String> PLACES = Map.of("PathParam", "path", "QueryParam", "query", "HeaderParam",
            "header", "FormParam", "form", "FormDataParam", "form");

    private final Description description;

    private ResourceRoutes(Description description) {
        this.description = description;
    }

    /** The prefix is that of the implementation's servlet; null if it has none, as a filter does not. */
    public static void describe(List<Class<?>> classes, String servletPrefix, Description description) {
        String prefix = servletPrefix != null ? servletPrefix : classes.stream()
                .flatMap(type -> Notes.of(type).text("ApplicationPath", "value").stream()).findFirst().orElse("")
                .replaceFirst("/?\\*?$", "");
        for (Class<?> type : classes) {
            Notes.of(type).text("Path", "value").filter(path -> !Notes.of(type).has("RegisterRestClient"))
                    .ifPresent(path -> description.attempt(type.getName(),
                            () -> new ResourceRoutes(description).addClass(type, prefix + "/" + path, List.of())));
        }
    }

    private void addClass(Class<?> type, String path, List<Method> locators) {
        for (Method method : Arrays.stream(type.getMethods()).filter(each -> !Modifier.isStatic(each.getModifiers()))
                .map(ResourceRoutes::annotated).sorted(Comparator.comparing(Method::toString)).toList()) {
            Notes notes = Notes.of(method);
            String whole = path + notes.text("Path", "value").map(more -> "/" + more).orElse("");
            List<Method> chain = Stream.concat(locators.stream(), Stream.of(method)).toList();
            Annotation verb = notes.find("GET", "POST", "PUT", "PATCH", "DELETE").orElse(null);
            if (verb != null) {
                description.add(verb.annotationType().getSimpleName(), whole, operationOf(type, chain));
            } else if (notes.has("Path") && locators.size() < DEEPEST_LOCATOR) {
                addClass(method.getReturnType(), whole, chain);
            }
        }
    }

    /** A method with no annotation has those of its interface. */
    private static Method annotated(Method method) {
        return Notes.of(method).has("Path", "GET", "POST", "PUT", "PATCH", "DELETE") ? method
                : Arrays.stream(method.getDeclaringClass().getInterfaces()).map(Class::getMethods)
                        .flatMap(Arrays::stream).filter(other -> other.getName().equals(method.getName())
                                && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
                        .findFirst().orElse(method);
    }

    private Operation operationOf(Class<?> type, List<Method> chain) {
        Method method = chain.get(chain.size() - 1);
        Operation operation = new Operation(description.schemas, method.getName());
        Schemas.propertiesOf(type).forEach(field -> addValue(operation, field.type(), field.notes()));
        List<Parameter> parameters = new ArrayList<>();
        chain.forEach(each -> parameters.addAll(List.of(each.getParameters())));
        for (Parameter parameter : parameters) {
            Notes notes = Notes.of(parameter);
            if (notes.has("BeanParam")) {
                Schemas.propertiesOf(parameter.getType())
                        .forEach(field -> addValue(operation, field.type(), field.notes()));
            } else if (!addValue(operation, parameter.getParameterizedType(), notes)
                    && !notes.has("Context", "Suspended", "CookieParam", "MatrixParam", "Auth")) {
                operation.takesBody(parameter.getParameterizedType());
            }
        }
        Notes.of(method, type).text("Consumes", "value").ifPresent(operation::consumes);
        operation.gives(method.getGenericReturnType());
        return operation;
    }

    private static boolean addValue(Operation operation, Type type, Notes notes) {
        String source = PLACES.keySet().stream().filter(notes::has).findFirst().orElse(null);
        if (source != null) {
            operation.takes(PLACES.get(source), notes.text(source, "value").orElse(""),
                    Schemas.isSimple(type) ? type : String.class, notes,
                    Objects.equals(source, "PathParam") || Constraints.require(notes),
                    notes.text("DefaultValue", "value").orElse(null));
        }
        return source != null;
    }
}
