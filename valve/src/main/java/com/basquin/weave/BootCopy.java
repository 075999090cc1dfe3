package com.basquin.weave;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Patched classes cannot see ours, so they call a copy of one in the boot loader. */
public final class BootCopy {
    private BootCopy() { }

    /** The template may use only the JDK's classes. The name is an internal one, in java/lang. */
    public static Class<?> define(Class<?> template, String name) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFileOf(template)).accept(new ClassRemapper(writer, new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String type) {
                return type.equals(Type.getInternalName(template)) ? name : type;
            }
        }), 0);
        return Weaver.defineInBootLoader(writer.toByteArray());
    }

    public static byte[] classFileOf(Class<?> type) {
        try (InputStream code = type.getResourceAsStream(type.getSimpleName() + ".class")) {
            return code.readAllBytes();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
