package com.basquin.weave;

import com.basquin.weave.Hook.Operand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Writes hooks into one class. They add no branch, so the class's own stack maps stay true and nothing is loaded. */
final class ClassPatch extends ClassVisitor {
    private static final int EXTRA_STACK = 4;
    private static final int NO_CODE = Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE;
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String[] BOXES = {null, "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long",
        "Double"};

    private final List<Hook> hooks;
    private final Map<String, String> fieldTypes = new HashMap<>();
    private String className;
    private String file = "";
    private boolean hasStackMaps;
    private boolean changed;

    ClassPatch(ClassVisitor next, List<Hook> hooks) {
        super(Opcodes.ASM9, next);
        this.hooks = hooks;
    }

    boolean changed() {
        return changed;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name;
        hasStackMaps = (version & 0xFFFF) >= Opcodes.V1_6;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public void visitSource(String source, String debug) {
        file = source == null ? "" : source;
        super.visitSource(source, debug);
    }

    @Override
    public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
        fieldTypes.put(name, descriptor);
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        for (Hook hook : hooks) {
            if (hook != null && (access & NO_CODE) == 0
                    && (hook.place() == Hook.Place.CALL || hook.methods().matches(name, descriptor))) {
                return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, thrown) {
                    @Override
                    public void visitEnd() {
                        new MethodPatch(this, next).write();
                    }
                };
            }
        }
        return next;
    }

    private final class MethodPatch extends MethodVisitor {
        private final MethodNode method;
        private final boolean isStatic;
        private final LabelNode start = new LabelNode();
        private final LabelNode handler = new LabelNode();
        private boolean catches;
        private int line = -1;
        private int spilled;
        private String called;

        MethodPatch(MethodNode method, MethodVisitor next) {
            super(Opcodes.ASM9, next);
            this.method = method;
            this.isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
        }

        void write() {
            for (Hook hook : hooks) {
                catches |= isAt(hook, Hook.Place.THROW);
            }
            if (catches) { // last, so that the method's own handlers come first
                method.instructions.insert(start);
                method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
            }
            method.accept(this);
        }

        private boolean isAt(Hook hook, Hook.Place place) {
            return hook != null && hook.place() == place && hook.methods().matches(method.name, method.desc)
                    && (!hook.methods().mustThrowIt() || method.exceptions.contains(hook.methods().type()))
                    && (!isStatic || hook.subject() != Operand.THIS);
        }

        private void fireAll(Hook.Place place, Type outcome) {
            for (int number = 0; number < hooks.size(); number++) {
                if (isAt(hooks.get(number), place)) {
                    fire(number, outcome);
                }
            }
        }

        @Override
        public void visitCode() {
            super.visitCode();
            fireAll(Hook.Place.ENTRY, Type.VOID_TYPE);
        }

        @Override
        public void visitLineNumber(int number, Label label) {
            line = number;
            super.visitLineNumber(number, label);
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                fireAll(Hook.Place.RETURN, Type.getReturnType(method.desc));
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            called = opcode == Opcodes.INVOKESPECIAL ? "super." + name : name;
            for (int number = 0; number < hooks.size() && opcode != Opcodes.INVOKESTATIC; number++) {
                if (isAtCall(hooks.get(number), Hook.Place.CALL, owner, name, descriptor)) {
                    fireWithReceiver(number, Type.getArgumentTypes(descriptor));
                }
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            for (int number = 0; number < hooks.size() && opcode != Opcodes.INVOKESTATIC; number++) {
                if (isAtCall(hooks.get(number), Hook.Place.AFTER_CALL, owner, name, descriptor)) {
                    fire(number, Type.VOID_TYPE);
                }
            }
        }

        private boolean isAtCall(Hook hook, Hook.Place place, String owner, String name, String descriptor) {
            return hook != null && hook.place() == place && hook.methods().matches(name, descriptor)
                    && (!hook.methods().anyThatMentionsIt() || owner.equals(hook.methods().type()));
        }

        /** The receiver lies under the arguments, which wait in locals of their own. */
        private void fireWithReceiver(int number, Type[] arguments) {
            int local = method.maxLocals;
            for (int i = arguments.length - 1; i >= 0; i--) {
                mv.visitVarInsn(arguments[i].getOpcode(Opcodes.ISTORE), local);
                local += arguments[i].getSize();
            }
            spilled = Math.max(spilled, local - method.maxLocals);
            fire(number, OBJECT);
            for (Type argument : arguments) {
                local -= argument.getSize();
                mv.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), local);
            }
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            if (catches) {
                mv.visitLabel(handler.getLabel());
                if (hasStackMaps) {
                    mv.visitFrame(Opcodes.F_FULL, 0, null, 1, new Object[] {"java/lang/Throwable"});
                }
                fireAll(Hook.Place.THROW, OBJECT);
                mv.visitInsn(Opcodes.ATHROW);
            }
            super.visitMaxs(maxStack + EXTRA_STACK, maxLocals + spilled);
        }

        private void fire(int number, Type outcome) {
            load(hooks.get(number).subject(), outcome);
            load(hooks.get(number).detail(), outcome);
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, Relay.NAME, Relay.methodOf(number), Relay.FIRE, false);
            changed = true;
        }

        private void load(Operand operand, Type outcome) {
            Type[] arguments = Type.getArgumentTypes(method.desc);
            if (operand == Operand.THIS) {
                mv.visitVarInsn(Opcodes.ALOAD, 0);
            } else if (operand == Operand.OUTCOME && outcome.getSize() > 0) {
                mv.visitInsn(outcome.getSize() == 1 ? Opcodes.DUP : Opcodes.DUP2);
                box(outcome);
            } else if ((operand == Operand.FIRST_ARGUMENT || operand == Operand.LAST_ARGUMENT)
                    && arguments.length > 0) {
                int index = operand == Operand.FIRST_ARGUMENT ? 0 : arguments.length - 1;
                int local = isStatic ? 0 : 1;
                for (int i = 0; i < index; i++) {
                    local += arguments[i].getSize();
                }
                mv.visitVarInsn(arguments[index].getOpcode(Opcodes.ILOAD), local);
                box(arguments[index]);
            } else if (operand == Operand.SITE || operand == Operand.CALL) {
                mv.visitLdcInsn(className.replace('/', '.') + "\t" + method.name + "\t" + file + "\t" + line
                        + (operand == Operand.CALL ? "\t" + called : ""));
            } else if (!isStatic && fieldTypes.containsKey(operand.name())) {
                mv.visitVarInsn(Opcodes.ALOAD, 0);
                mv.visitFieldInsn(Opcodes.GETFIELD, className, operand.name(), fieldTypes.get(operand.name()));
                box(Type.getType(fieldTypes.get(operand.name())));
            } else {
                mv.visitInsn(Opcodes.ACONST_NULL);
            }
        }

        private void box(Type type) {
            if (type.getSort() < BOXES.length) {
                String box = "java/lang/" + BOXES[type.getSort()];
                mv.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", "(" + type + ")L" + box + ";", false);
            }
        }
    }
}
