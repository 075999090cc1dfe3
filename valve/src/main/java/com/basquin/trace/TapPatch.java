package com.basquin.trace;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Has a method's comparisons, loops and entry call the tap. It adds no branch, so the stack maps stay true. */
final class TapPatch implements Opcodes {
    static final char SEPARATOR = '\n';
    static final String ENTRY = "entry ";

    /** HotSpot never compiles a larger method. */
    private static final int COMPILED_BYTES = 8000;
    private static final int MOST_BYTES = 65_000;
    private static final int EXTRA_STACK = 4;
    private static final int MOST_KEYS = 128;
    private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
    private static final Map<String, Operator> CALLS = Map.ofEntries(Map.entry("equals", Operator.EQUAL),
            Map.entry("equalsIgnoreCase", Operator.EQUAL), Map.entry("contentEquals", Operator.EQUAL),
            Map.entry("areEqual", Operator.EQUAL), Map.entry("compareTo", Operator.EQUAL),
            Map.entry("compareToIgnoreCase", Operator.EQUAL), Map.entry("startsWith", Operator.PREFIX),
            Map.entry("endsWith", Operator.SUFFIX), Map.entry("contains", Operator.PART),
            Map.entry("indexOf", Operator.PART), Map.entry("lastIndexOf", Operator.PART),
            Map.entry("get", Operator.KEY), Map.entry("containsKey", Operator.KEY), Map.entry("valueOf", Operator.KEY));
    /** What the JDK's parsers accept, by their classes. */
    private static final Map<String, String> PARSED = Map.of("java/lang/Integer", "-?\\d{1,3}", "java/lang/Long",
            "-?\\d{1,3}", "java/lang/Double", "-?\\d{1,3}(\\.\\d)?", "java/lang/Float", "-?\\d{1,3}(\\.\\d)?",
            "java/lang/Boolean", "true", "java/util/UUID", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            "java/time/LocalDate", "20[0-3]\\d-0[1-9]-1\\d", "java/time/LocalTime", "1\\d:[0-5]\\d",
            "java/time/LocalDateTime", "20[0-3]\\d-0[1-9]-1\\dT1\\d:[0-5]\\d:00",
            "java/time/Instant", "20[0-3]\\d-0[1-9]-1\\dT1\\d:[0-5]\\d:00Z");

    private final MethodNode method;
    private final String name;
    private final Set<LabelNode> passed = new HashSet<>();
    private int sites;

    private TapPatch(String className, MethodNode method) {
        this.method = method;
        name = className + "." + method.name + method.desc;
    }

    static byte[] patch(byte[] code) {
        ClassNode type = new ClassNode();
        ClassReader reader = new ClassReader(code);
        reader.accept(type, 0);
        type.methods.replaceAll(method -> patched(type.name, method));
        ClassWriter writer = new ClassWriter(reader, 0); // the constants must keep their numbers
        type.accept(writer);
        return writer.toByteArray();
    }

    private static MethodNode patched(String className, MethodNode original) {
        if (original.instructions.size() == 0 || original.name.startsWith("$jacoco")
                || original.name.equals("<clinit>")) {
            return original;
        }
        MethodNode copy = new MethodNode(original.access, original.name, original.desc, original.signature,
                original.exceptions.toArray(String[]::new));
        original.accept(copy);
        new TapPatch(className, copy).write();
        int size = sizeOf(copy);
        return size > MOST_BYTES || size > COMPILED_BYTES && sizeOf(original) <= COMPILED_BYTES ? original : copy;
    }

    private static int sizeOf(MethodNode method) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        method.instructions.accept(size);
        return size.getMaxSize();
    }

    private void write() {
        boolean entered = false;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof LabelNode label) {
                passed.add(label);
            } else if (instruction instanceof LineNumberNode line && !entered) {
                entered = true;
                LabelNode start = new LabelNode(); // so that a stack from there has a line
                method.instructions.insert(code(start, new LineNumberNode(line.line, start),
                        new LdcInsnNode(ENTRY + name), tap("round", "(Ljava/lang/String;)V")));
            } else if (instruction.getOpcode() >= LCMP && instruction.getOpcode() <= DCMPG) {
                replaceComparison(instruction);
            } else {
                method.instructions.insertBefore(instruction, before(instruction));
            }
        }
        method.maxStack += EXTRA_STACK;
    }

    private void replaceComparison(AbstractInsnNode comparison) {
        int opcode = comparison.getOpcode();
        if (opcode != LCMP) {
            method.instructions.insertBefore(comparison,
                    new InsnNode(opcode == FCMPL || opcode == DCMPL ? ICONST_M1 : ICONST_1));
        }
        method.instructions.insertBefore(comparison, site(Operator.NUMBER));
        method.instructions.set(comparison, opcode == LCMP ? tap("longs", "(JJI)I")
                : opcode <= FCMPG ? tap("floats", "(FFII)I") : tap("doubles", "(DDII)I"));
    }

    private InsnList before(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            return beforeJump(jump);
        }
        if (instruction instanceof MethodInsnNode call) {
            return beforeCall(call);
        }
        List<Integer> keys = keysOf(instruction);
        return keys.isEmpty() || isHashing(instruction.getPrevious()) ? code() : code(new InsnNode(DUP),
                new LdcInsnNode(listed(keys)), site(Operator.ONE_OF), tap("choice", "(ILjava/lang/String;I)V"));
    }

    private InsnList beforeJump(JumpInsnNode jump) {
        int opcode = jump.getOpcode();
        InsnList code = passed.contains(jump.label)
                ? code(new LdcInsnNode(name + sites++), tap("round", "(Ljava/lang/String;)V")) : code();
        if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
            code.add(code(new InsnNode(DUP2), site(Operator.NUMBER), tap("ints", "(III)V")));
        } else if (opcode >= IFEQ && opcode <= IFLE && testsNumber(jump)) {
            code.add(code(new InsnNode(DUP), new InsnNode(ICONST_0), site(Operator.NUMBER), tap("ints", "(III)V")));
        }
        return code;
    }

    /** And not a boolean, or what another comparison gave. */
    private static boolean testsNumber(JumpInsnNode jump) {
        AbstractInsnNode previous = jump.getPrevious();
        if (previous instanceof MethodInsnNode call) {
            return call.desc.endsWith(")I") && !call.owner.equals(Tracing.TAP) && !CALLS.containsKey(call.name);
        }
        return jump.getOpcode() >= IFLT || previous.getOpcode() == ILOAD
                || previous.getOpcode() >= IADD && previous.getOpcode() <= IXOR;
    }

    private InsnList beforeCall(MethodInsnNode call) {
        Type[] arguments = Type.getArgumentTypes(call.desc);
        boolean isStatic = call.getOpcode() == INVOKESTATIC;
        int operands = arguments.length + (isStatic ? 0 : 1);
        if (!List.of(arguments).stream().allMatch(type -> type.getSort() == Type.OBJECT)) {
            return code();
        }
        if (isHashing(call) && !keysOf(call.getNext()).isEmpty()) {
            return withConstant(listed(casesAfter(call)), Operator.ONE_OF);
        }
        if (isStatic && operands == 1 && PARSED.containsKey(call.owner) && call.desc.startsWith("(Ljava/lang/")) {
            return withConstant(PARSED.get(call.owner), Operator.PATTERN);
        }
        if (operands == 3 && call.name.equals("getOrDefault")) {
            return code(new InsnNode(DUP_X2), new InsnNode(POP), new InsnNode(DUP2_X1), site(Operator.KEY),
                    tap("objects", OBJECTS));
        }
        return operands == 2 && CALLS.containsKey(call.name)
                ? code(new InsnNode(DUP2), site(CALLS.get(call.name)), tap("objects", OBJECTS)) : code();
    }

    private InsnList withConstant(String right, Operator operator) {
        return code(new InsnNode(DUP), new LdcInsnNode(right), site(operator), tap("objects", OBJECTS));
    }

    /** A switch on a string is one on its hash, and then an equals for each case. */
    private static List<String> casesAfter(MethodInsnNode hashing) {
        List<Integer> hashes = keysOf(hashing.getNext());
        List<String> cases = new ArrayList<>();
        for (AbstractInsnNode next = hashing; next != null && cases.size() < hashes.size(); next = next.getNext()) {
            if (next instanceof LdcInsnNode load && load.cst instanceof String text && text.length() < MOST_KEYS
                    && hashes.contains(text.hashCode()) && !cases.contains(text)) {
                cases.add(text);
            }
        }
        return cases;
    }

    private static boolean isHashing(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.name.equals("hashCode")
                && call.owner.equals("java/lang/String");
    }

    private static List<Integer> keysOf(AbstractInsnNode instruction) {
        return instruction instanceof LookupSwitchInsnNode choice ? choice.keys
                : instruction instanceof TableSwitchInsnNode table ? IntStream.rangeClosed(table.min, table.max)
                        .filter(key -> table.labels.get(key - table.min) != table.dflt).boxed().toList()
                : List.of();
    }

    private static String listed(List<?> keys) {
        return keys.stream().limit(MOST_KEYS).map(String::valueOf)
                .collect(Collectors.joining(String.valueOf(SEPARATOR)));
    }

    private LdcInsnNode site(Operator operator) {
        return new LdcInsnNode(operator.site(name.hashCode() * 1021 + sites++));
    }

    private static MethodInsnNode tap(String method, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, Tracing.TAP, method, descriptor, false);
    }

    private static InsnList code(AbstractInsnNode... instructions) {
        InsnList code = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            code.add(instruction);
        }
        return code;
    }
}
