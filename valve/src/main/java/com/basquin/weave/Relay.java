package com.basquin.weave;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Woven classes cannot see ours, so they call a class of the boot loader, which holds the listeners. Each hook has a
 * method of its own there: one that only ever calls one listener is inlined, and a hook then costs nanoseconds.
 */
final class Relay {
    static final String NAME = "java/lang/BasquinRelay";
    static final String FIRE = "(Ljava/lang/Object;Ljava/lang/Object;)V";
    static final String FIELD = "sinks";
    static final int MAX_HOOKS = 256;
    /** The sink after the hooks' own, which hears of what a listener has thrown. */
    static final int FAILURES = MAX_HOOKS;

    private static final String SINK = "java/util/function/BiConsumer";
    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private Relay() { }

    static String methodOf(int hook) {
        return "fire" + hook;
    }

    static byte[] classFile() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/lang/Object", null);
        writer.visitField(PUBLIC_STATIC, FIELD, "[L" + SINK + ";", null, null);
        for (int hook = 0; hook <= FAILURES; hook++) {
            writeFire(writer.visitMethod(PUBLIC_STATIC, methodOf(hook), FIRE, null, null), hook);
        }
        return writer.toByteArray();
    }

    /** try { sinks[hook].accept(subject, detail); } catch (Throwable failure) { fire256(failure, null); } */
    private static void writeFire(MethodVisitor fire, int hook) {
        Label start = new Label();
        Label handler = new Label();
        fire.visitTryCatchBlock(start, handler, handler, null);
        fire.visitLabel(start);
        fire.visitFieldInsn(Opcodes.GETSTATIC, NAME, FIELD, "[L" + SINK + ";");
        fire.visitIntInsn(Opcodes.SIPUSH, hook);
        fire.visitInsn(Opcodes.AALOAD);
        fire.visitVarInsn(Opcodes.ALOAD, 0);
        fire.visitVarInsn(Opcodes.ALOAD, 1);
        fire.visitMethodInsn(Opcodes.INVOKEINTERFACE, SINK, "accept", FIRE, true);
        fire.visitInsn(Opcodes.RETURN);
        fire.visitLabel(handler);
        fire.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
        if (hook != FAILURES) {
            fire.visitInsn(Opcodes.ACONST_NULL);
            fire.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, methodOf(FAILURES), FIRE, false);
        }
        fire.visitInsn(Opcodes.RETURN);
        fire.visitMaxs(3, 2);
    }
}
