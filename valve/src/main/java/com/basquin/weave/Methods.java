package com.basquin.weave;

import java.util.List;

/**
 * Which methods a hook is for. A pattern is a name, or the start of a name with its descriptor, as in "read([B". The
 * type is a class's internal name; if it ends in "$", it stands for the classes nested in that one.
 */
public record Methods(String type, boolean anyThatMentionsIt, boolean mustThrowIt, List<String> patterns) {
    public static Methods of(String className, String... patterns) {
        return new Methods(className.replace('.', '/'), false, false, List.of(patterns));
    }

    /**
     * Of every class outside the JDK that names this one. A class that is being loaded cannot be asked what it
     * implements, so the listener must check what it is given.
     */
    public static Methods near(String className, String... patterns) {
        return new Methods(className.replace('.', '/'), true, false, List.of(patterns));
    }

    /** Likewise, and only those that declare that they throw it. */
    public static Methods throwing(String exception, String... patterns) {
        return new Methods(exception.replace('.', '/'), true, true, List.of(patterns));
    }

    public Hook onEntry(Hook.Operand subject, Hook.Operand detail, Hook.Listener listener) {
        return new Hook(this, Hook.Place.ENTRY, subject, detail, listener);
    }

    public Hook onReturn(Hook.Operand subject, Hook.Operand detail, Hook.Listener listener) {
        return new Hook(this, Hook.Place.RETURN, subject, detail, listener);
    }

    /** The second listener gets what was returned or thrown. Not for constructors. */
    public List<Hook> around(Hook.Operand subject, Hook.Operand detail, Hook.Listener before, Hook.Listener after) {
        return List.of(onEntry(subject, detail, before), onReturn(Hook.Operand.OUTCOME, Hook.Operand.NOTHING, after),
                new Hook(this, Hook.Place.THROW, Hook.Operand.OUTCOME, Hook.Operand.NOTHING, after));
    }

    /** The patterns are then those of the methods called; with {@link #near}, of that very class. */
    public Hook beforeCall(Hook.Operand detail, Hook.Listener listener) {
        return new Hook(this, Hook.Place.CALL, Hook.Operand.OUTCOME, detail, listener);
    }

    /** Once it has returned. The detail is {@link Hook.Operand#CALL}. */
    public Hook afterCall(Hook.Listener listener) {
        return new Hook(this, Hook.Place.AFTER_CALL, Hook.Operand.NOTHING, Hook.Operand.CALL, listener);
    }

    boolean namesClass(String name) {
        return type.equals(name) || type.endsWith("$") && name.startsWith(type);
    }

    boolean matches(String name, String descriptor) {
        for (String pattern : patterns) {
            if (pattern.startsWith(name) && (pattern.length() == name.length()
                    || descriptor.regionMatches(0, pattern, name.length(), pattern.length() - name.length()))) {
                return true;
            }
        }
        return false;
    }
}
