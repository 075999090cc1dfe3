package com.basquin.weave;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/** Hooks, or a patch of its own, woven into a set of classes for a while, on top of the hooks that stay. */
public final class Overlay {
    /** Its hooks have the relay's last numbers. */
    static final int FIRST_NUMBER = Relay.MAX_HOOKS - 2;

    final List<Hook> hooks;
    /** As the agent takes them: how the classes' names begin, and a star. */
    final List<String> names;

    private final Predicate<String> classes;
    private final UnaryOperator<byte[]> patch;
    private final Set<String> woven = ConcurrentHashMap.newKeySet();
    private final Set<String> unwoven = ConcurrentHashMap.newKeySet();

    /** The classes are those that the predicate takes, of those that the wildcard patterns match. */
    public Overlay(List<String> patterns, Predicate<String> classes, List<Hook> hooks) {
        this(patterns, classes, hooks, code -> Weaver.weave(new ClassReader(code),
                Stream.concat(Collections.<Hook>nCopies(FIRST_NUMBER, null).stream(), hooks.stream()).toList()));
    }

    /** Any number of these may lie at once. They must have the same patch, since a class gets only one. */
    public Overlay(List<String> patterns, Predicate<String> classes, UnaryOperator<byte[]> patch) {
        this(patterns, classes, List.of(), patch);
    }

    private Overlay(List<String> patterns, Predicate<String> classes, List<Hook> hooks, UnaryOperator<byte[]> patch) {
        this.hooks = hooks;
        this.classes = classes;
        this.patch = patch;
        names = patterns.stream().map(pattern -> pattern.replace('.', '/').replaceFirst("[*?].*", "") + "*").toList();
    }

    public int woven() {
        return woven.size();
    }

    /** The classes that it could not be put into. */
    public int unwoven() {
        return unwoven.size();
    }

    boolean covers(String className) {
        return classes.test(className);
    }

    void noteFailure(String className) {
        woven.remove(className);
        unwoven.add(className);
    }

    /** Returns the same code if there is nothing to change, or no room. */
    byte[] weave(String className, byte[] code) {
        try {
            byte[] result = patch.apply(code);
            woven.add(className);
            return result == null ? code : result;
        } catch (MethodTooLargeException | ClassTooLargeException full) {
            noteFailure(className);
            return code;
        }
    }
}
