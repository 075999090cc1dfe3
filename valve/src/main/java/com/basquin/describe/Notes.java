package com.basquin.describe;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Annotations, by their simple names, so that javax and jakarta read alike and no framework is linked. */
record Notes(List<Annotation> all) {
    static final Notes NONE = new Notes(List.of());

    static Notes of(AnnotatedElement... elements) {
        return new Notes(Arrays.stream(elements).filter(Objects::nonNull)
                .flatMap(element -> Arrays.stream(element.getAnnotations())).toList());
    }

    /** The first of any of these names. */
    Optional<Annotation> find(String... names) {
        return all.stream().filter(each -> List.of(names).contains(each.annotationType().getSimpleName())).findFirst();
    }

    boolean has(String... names) {
        return find(names).isPresent();
    }

    /** Empty if the annotation or its member is missing. */
    Optional<Object> value(String name, String member) {
        return find(name).map(annotation -> call(annotation, member));
    }

    /** The first of those members that is not empty; of an array, its first item. */
    Optional<String> text(String name, String... members) {
        return Arrays.stream(members).flatMap(member -> value(name, member).stream()).flatMap(Notes::itemsOf)
                .map(Object::toString).filter(text -> !text.isEmpty()).findFirst();
    }

    static Stream<Object> itemsOf(Object value) {
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).mapToObj(index -> Array.get(value, index));
        }
        return value instanceof Collection<?> items ? items.stream().map(Object.class::cast)
                : Stream.ofNullable(value);
    }

    /** Calls a public method by its name. Null if there is none, as in another version of a framework. */
    static Object call(Object receiver, String name, Object... arguments) {
        Class<?> type = receiver instanceof Annotation note ? note.annotationType()
                : receiver == null ? Object.class : receiver.getClass();
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && accepts(method, arguments) && method.trySetAccessible()) {
                try {
                    return method.invoke(receiver, arguments);
                } catch (ReflectiveOperationException failure) {
                    throw new IllegalStateException(type.getName() + "." + name + ": " + failure.getCause(), failure);
                }
            }
        }
        return null;
    }

    private static boolean accepts(Method method, Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == arguments.length
                && IntStream.range(0, types.length).allMatch(index -> types[index].isInstance(arguments[index]));
    }
}
