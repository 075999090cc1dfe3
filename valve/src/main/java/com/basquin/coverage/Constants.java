package com.basquin.coverage;

import com.basquin.boundary.Hints;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** What one method's bytecode says about the inputs that it cares for. */
final class Constants {
    private static final int MAX_CHARS = 64;
    /** How many instructions may stand between a constant and the comparison that uses it. */
    private static final int REACH = 4;
    private static final Set<String> COMPARISONS = Set.of("equals", "equalsIgnoreCase", "contentEquals", "compareTo",
            "startsWith", "endsWith", "contains", "containsKey", "indexOf", "of", "asList");

    private Constants() { }

    static void collect(MethodNode method, Hints hints) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LookupSwitchInsnNode choice && !isCall(choice.getPrevious(), "hashCode")) {
                choice.keys.forEach(key -> hints.numbers.add(key.longValue()));
            } else if (instruction instanceof TableSwitchInsnNode choice) {
                hints.numbers.addAll(List.of((long) choice.min, (long) choice.max));
            } else if (instruction instanceof IntInsnNode push && push.getOpcode() != Opcodes.NEWARRAY) {
                collectNumber(push, push.operand, hints);
            } else if (instruction instanceof LdcInsnNode load && load.cst instanceof Number number) {
                collectNumber(load, number.longValue(), hints);
            } else if (instruction instanceof LdcInsnNode load && load.cst instanceof String text) {
                collectText(load, text, hints);
            }
        }
    }

    private static void collectNumber(AbstractInsnNode push, long number, Hints hints) {
        if (isFollowedBy(push, next -> next.getOpcode() == Opcodes.LCMP || isCall(next, "equals")
                || next.getOpcode() >= Opcodes.IF_ICMPEQ && next.getOpcode() <= Opcodes.IF_ICMPLE)) {
            hints.numbers.add(number);
        }
    }

    private static void collectText(AbstractInsnNode load, String text, Hints hints) {
        if (text.isEmpty() || text.length() > MAX_CHARS) {
            return;
        }
        if (isCall(load.getNext(), "getParameter") || isCall(load.getNext(), "getParameterValues")) {
            hints.parameters.add(text);
        } else if (isFollowedBy(load, next -> next instanceof MethodInsnNode call && COMPARISONS.contains(call.name))) {
            hints.compared.add(text);
        } else if (!text.contains(" ")) { // it may be a key, or be compared elsewhere; with spaces it is a message
            hints.mentioned.add(text);
        }
    }

    private static boolean isCall(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call && call.name.equals(name);
    }

    private static boolean isFollowedBy(AbstractInsnNode instruction, Predicate<AbstractInsnNode> use) {
        return Stream.iterate(instruction.getNext(), Objects::nonNull, AbstractInsnNode::getNext)
                .filter(next -> next.getOpcode() >= 0).limit(REACH).anyMatch(use);
    }
}
