package com.basquin.coverage;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has each method of a class that JaCoCo has instrumented leave a mark as it is entered. */
final class MarkPatch {
    static final String MARKS = "java/lang/BasquinMarks";
    /** The method that JaCoCo adds to ask for the class's probes. Its one constant of type long is the class's id. */
    static final String JACOCO_METHOD = "$jacocoInit";

    private MarkPatch() { }

    /** Null if JaCoCo has not instrumented it. */
    static Long idOf(ClassReader reader) {
        Long[] id = {null};
        reader.accept(new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return !name.equals(JACOCO_METHOD) ? null : new MethodVisitor(Opcodes.ASM9) {
                    @Override
                    public void visitLdcInsn(Object constant) {
                        if (constant instanceof Long number) {
                            id[0] = number;
                        }
                    }
                };
            }
        }, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return id[0];
    }

    static byte[] patch(ClassReader reader, int number) {
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, type, generic, thrown);
                return name.equals(JACOCO_METHOD) ? next : new MethodVisitor(Opcodes.ASM9, next) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        super.visitLdcInsn(number);
                        super.visitMethodInsn(Opcodes.INVOKESTATIC, MARKS, "mark", "(I)V", false);
                    }

                    @Override
                    public void visitMaxs(int stack, int locals) {
                        super.visitMaxs(Math.max(stack, 1), locals);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }
}
