package com.basquin.boundary;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** The method that a stack is held against, and the stack as evidence. */
public record Blame(String site, List<String> stack) {
    private static final List<Class<?>> HANDLES =
            List.of(AutoCloseable.class, File.class, Path.class, Deflater.class, Inflater.class);

    /**
     * A method that only hands the resource on, such as a shared connect(), is not the one that lost it, and neither
     * is the constructor of something closeable. The loader finds those methods; it may be null.
     */
    public static Blame of(Stacks stacks, StackTraceElement[] stack, ClassLoader loader) {
        int[] own = IntStream.range(0, stack.length)
                .filter(i -> stacks.isOwn(stack[i].getClassName())).toArray();
        int passed = 0;
        while (loader != null && passed < own.length - 1 && handsOn(stack[own[passed]], loader)) {
            passed++;
        }
        List<String> frames = new ArrayList<>(stacks.describe(stack));
        for (int i = 0, left = passed; i < frames.size() && left > 0; i++) {
            if (frames.get(i).startsWith(Stacks.OWN_MARK)) {
                frames.set(i, frames.get(i).substring(Stacks.OWN_MARK.length()));
                left--;
            }
        }
        return new Blame(stacks.site(passed == 0 ? stack : Arrays.copyOfRange(stack, own[passed], stack.length)),
                frames);
    }

    private static boolean handsOn(StackTraceElement frame, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(frame.getClassName(), false, loader);
            List<Class<?>> results = frame.getMethodName().equals("<init>") ? List.of(type)
                    : Arrays.stream(type.getDeclaredMethods()).filter(each -> each.getName().equals(
                            frame.getMethodName())).<Class<?>>map(each -> each.getReturnType()).toList();
            return !results.isEmpty() && results.stream()
                    .allMatch(result -> HANDLES.stream().anyMatch(handle -> handle.isAssignableFrom(result)));
        } catch (ClassNotFoundException | LinkageError elsewhere) {
            return false;
        }
    }
}
