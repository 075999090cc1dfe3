package com.basquin.coverage;

import com.basquin.boundary.Hints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.IMethodCoverage;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Collects the constants of the methods in which a campaign's coverage has just grown. */
final class ConstantMiner {
    private final Map<String, Integer> coveredByMethod = new HashMap<>();

    void mine(IClassCoverage coverage, byte[] code, Hints hints) {
        Set<String> grown = new HashSet<>();
        for (IMethodCoverage method : coverage.getMethods()) {
            String signature = method.getName() + method.getDesc();
            int covered = method.getInstructionCounter().getCoveredCount();
            if (covered > 0 && !Objects.equals(coveredByMethod.put(coverage.getName() + signature, covered), covered)) {
                grown.add(signature);
            }
        }
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        type.methods.stream().filter(method -> grown.contains(method.name + method.desc))
                .forEach(method -> Constants.collect(method, hints));
    }
}
