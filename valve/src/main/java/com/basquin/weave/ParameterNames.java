package com.basquin.weave;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * JDK-8240908: before Java 19, a class that is retransformed loses its parameters' names, by which Spring and Jackson
 * bind. Those JVMs do not renumber the names' constants either, so every patch must keep the class's pool as it is.
 */
final class ParameterNames {
    private static final int FIRST_SOUND_JAVA = 19;

    /** By class, and then by the method's name and descriptor. */
    private final Map<String, Map<String, Parameter[]>> known = new HashMap<>();

    ParameterNames(Stream<Class<?>> classes) {
        if (Runtime.version().feature() < FIRST_SOUND_JAVA) {
            classes.forEach(this::remember);
        }
    }

    private void remember(Class<?> type) {
        try {
            Stream.<Executable>concat(Arrays.stream(type.getDeclaredMethods()),
                    Arrays.stream(type.getDeclaredConstructors()))
                    .filter(each -> Arrays.stream(each.getParameters()).anyMatch(Parameter::isNamePresent))
                    .forEach(each -> known.computeIfAbsent(Type.getInternalName(type), unused -> new HashMap<>())
                            .put(keyOf(each), each.getParameters()));
        } catch (RuntimeException | LinkageError unreadable) {
            known.remove(Type.getInternalName(type)); // no framework can read them either
        }
    }

    private static String keyOf(Executable executable) {
        return executable instanceof Method method ? method.getName() + Type.getMethodDescriptor(method)
                : "<init>" + Type.getConstructorDescriptor((Constructor<?>) executable);
    }

    /** Returns the same code if it has lost nothing. */
    byte[] restore(String className, byte[] code) {
        Map<String, Parameter[]> methods = known.get(className);
        if (methods == null) {
            return code;
        }
        ClassReader reader = new ClassReader(code);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        for (MethodNode method : type.methods) {
            Parameter[] parameters = method.parameters == null ? methods.get(method.name + method.desc) : null;
            for (int i = 0; parameters != null && i < parameters.length; i++) {
                method.visitParameter(parameters[i].isNamePresent() ? parameters[i].getName() : null,
                        parameters[i].getModifiers());
            }
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
