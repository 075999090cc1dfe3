package com.basquin.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodTooLargeException;

/** Hooks that are woven into a set of classes for a while, on top of those that stay. */
public final class Overlay {
    /** Its hooks have the relay's last numbers. */
    static final int FIRST_NUMBER = Relay.MAX_HOOKS - 2;

    final List<Hook> hooks;
    /** As the agent takes them: how the classes' names begin, and a star. */
    final List<String> names;

    private final Predicate<String> classes;
    private final List<Hook> byNumber = new ArrayList<>(Collections.nCopies(FIRST_NUMBER, null));
    private final Set<String> woven = ConcurrentHashMap.newKeySet();
    private final Set<String> unwoven = ConcurrentHashMap.newKeySet();

    /** The classes are those that the predicate takes, of those that the wildcard patterns match. */
    public Overlay(List<String> patterns, Predicate<String> classes, List<Hook> hooks) {
        this.hooks = hooks;
        this.classes = classes;
        names = patterns.stream().map(pattern -> pattern.replace('.', '/').replaceFirst("[*?].*", "") + "*").toList();
        byNumber.addAll(hooks);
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

    /** Null leaves the class as it is. */
    byte[] weave(String className, byte[] code) {
        try {
            byte[] result = Weaver.weave(new ClassReader(code), byNumber);
            woven.add(className);
            return result;
        } catch (MethodTooLargeException full) {
            noteFailure(className);
            return null;
        }
    }
}
