package com.basquin.runner;

import java.util.List;

/** The target's current instance, which a reset replaces with one from freshly loaded classes. */
final class Subject {
    private final String className;
    private final String packagePrefix;
    private final int maxResets;
    private int resets;
    private IterationTarget target;

    /** With -Dbasquin.reset=classloader it can be reset -Dbasquin.reset.max times. */
    Subject(String className) throws Exception {
        String reset = System.getProperty("basquin.reset", "none");
        if (!List.of("none", "classloader").contains(reset)) {
            throw new IllegalArgumentException("basquin.reset is '" + reset + "'; it can be classloader or none");
        }
        this.className = className;
        this.packagePrefix = className.substring(0, className.lastIndexOf('.') + 1);
        this.maxResets = reset.equals("classloader") ? Integer.getInteger("basquin.reset.max", 3) : 0;
        load();
    }

    IterationTarget target() {
        return target;
    }

    boolean isOwnClass(String name) {
        return packagePrefix.isEmpty() ? !name.contains(".") : name.startsWith(packagePrefix);
    }

    /** False when no reset is left. */
    boolean reset() throws Exception {
        if (resets >= maxResets) {
            return false;
        }
        resets++;
        target.close();
        load();
        return true;
    }

    private void load() throws Exception {
        ClassLoader parent = Subject.class.getClassLoader();
        ClassLoader loader = maxResets > 0 ? new ChildFirstLoader(this::isOwnClass, parent) : parent;
        Thread.currentThread().setContextClassLoader(loader);
        Class<?> type = Class.forName(className, true, loader);
        if (!IterationTarget.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(className + " does not implement " + IterationTarget.class.getName());
        }
        target = (IterationTarget) type.getConstructor().newInstance();
        target.initialize();
    }
}
