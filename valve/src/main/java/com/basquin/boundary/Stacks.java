package com.basquin.boundary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns raw stacks into evidence: the application's frames are marked, and ours and the container's base are cut. */
public final class Stacks {
    /** Starts a frame of the application's own code. */
    public static final String OWN_MARK = "* ";

    private static final int MAX_FRAMES = 96;
    private static final int MAX_OWN_FRAMES_BEYOND = 16;
    private static final int MAX_OUTLINES = 256;
    private static final String FILTER_CHAIN = "org.apache.catalina.core.ApplicationFilterChain.";
    private static final int MAX_CAUSES = 16;
    private static final int MAX_MESSAGE_CHARS = 2000;
    private static final Pattern OURS = Pattern.compile(
            "com\\.basquin\\.(below|boundary|coverage|describe|load|race|run|runner|shaded|trace|valve|watch|weave)"
                    + "\\..*|java\\.lang\\.Basquin(Marks|Relay|Tap)");
    private static final Pattern PLATFORM = Pattern.compile(
            "(java|javax|jakarta|jdk|sun|com\\.sun|org\\.apache\\.(catalina|coyote|el|jasper|juli|tomcat))\\..*");

    private final Predicate<String> ownClass;

    /** An exception's root cause. The site is the innermost method of the application, or "". */
    public record Thrown(String type, String message, String site, List<String> stack) { }

    public record Weighted(long weight, List<String> stack) { }

    public Stacks(Predicate<String> ownClass) {
        this.ownClass = name -> name.startsWith(JspLines.PACKAGE) || ownClass.test(name);
    }

    public boolean isOwn(String className) {
        return ownClass.test(className);
    }

    /** Whether any frame is neither the JDK's, Tomcat's nor ours. */
    public static boolean runsApplication(StackTraceElement[] stack) {
        return Arrays.stream(stack).anyMatch(Stacks::isApplicationOrLibrary);
    }

    public static boolean passesThrough(StackTraceElement[] stack, String className, String method) {
        return Arrays.stream(stack)
                .anyMatch(frame -> frame.getClassName().equals(className) && frame.getMethodName().equals(method));
    }

    public static List<StackTraceElement> innermostApplicationFrames(StackTraceElement[] stack, int count) {
        return Arrays.stream(stack).filter(Stacks::isApplicationOrLibrary).limit(count).toList();
    }

    private static boolean isApplicationOrLibrary(StackTraceElement frame) {
        return !PLATFORM.matcher(frame.getClassName()).matches() && !OURS.matcher(frame.getClassName()).matches();
    }

    public List<String> describe(StackTraceElement[] stack) {
        return describe(stack, 0);
    }

    /** With some frames of the base, for when it is the container that called a library. */
    public List<String> describe(StackTraceElement[] stack, int ofTheBase) {
        return describe(stack, ofTheBase, MAX_FRAMES);
    }

    /** However deep it is. */
    public List<String> describeWhole(StackTraceElement[] stack) {
        return describe(stack, 0, stack.length);
    }

    private List<String> describe(StackTraceElement[] stack, int ofTheBase, int maxFrames) {
        int end = stack.length;
        while (end > 0 && !isApplicationOrLibrary(stack[end - 1])) {
            end--;
        }
        int last = end == 0 ? 0 : Math.min(stack.length, end + ofTheBase);
        while (end < last && !OURS.matcher(stack[end].getClassName()).matches()) {
            end++;
        }
        List<String> frames = new ArrayList<>();
        for (int i = 0; i < (end == 0 ? stack.length : end); i++) {
            StackTraceElement frame = stack[i];
            if (OURS.matcher(frame.getClassName()).matches()) {
                if (i < end) {
                    frames.clear(); // all above a hook is our own doing
                }
            } else if (frames.size() < maxFrames || frames.size() < maxFrames + MAX_OWN_FRAMES_BEYOND
                    && (ownClass.test(frame.getClassName()) || text(frame).startsWith(FILTER_CHAIN))) {
                frames.add((ownClass.test(frame.getClassName()) ? OWN_MARK : "") + text(frame));
            }
        }
        return frames;
    }

    private static String text(StackTraceElement frame) {
        String place = frame.isNativeMethod() ? "Native Method"
                : frame.getFileName() == null || frame.getFileName().isEmpty() ? "Unknown Source"
                : frame.getFileName() + (frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber());
        return frame.getClassName() + "." + frame.getMethodName() + "("
                + (frame.getClassName().startsWith(JspLines.PACKAGE) ? JspLines.placeOf(frame).orElse(place) : place)
                + ")";
    }

    /** The innermost method of the application, else of a library. It has no line, so that it outlasts edits. */
    public String site(StackTraceElement[] stack) {
        return Stream.concat(Arrays.stream(stack).filter(frame -> ownClass.test(frame.getClassName())),
                        Arrays.stream(stack).filter(Stacks::isApplicationOrLibrary))
                .filter(frame -> !frame.getClassName().contains("$$") && !frame.getClassName().contains("$Proxy"))
                .findFirst().map(frame -> frame.getClassName() + "." + frame.getMethodName()).orElse("");
    }

    public Thrown describe(Throwable thrown) {
        Throwable root = rootOf(thrown);
        String message = cutBetweenWords(Objects.toString(root.getMessage(), ""), MAX_MESSAGE_CHARS);
        StackTraceElement[] stack = root.getStackTrace();
        return new Thrown(root.getClass().getName(), message, site(stack), describe(stack));
    }

    /** The exception and its causes, outermost first. */
    public static Stream<Throwable> causesOf(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES + 1);
    }

    public static Throwable rootOf(Throwable thrown) {
        return causesOf(thrown).reduce(thrown, (outer, inner) -> inner);
    }

    /** A word that does not fit is left out whole: the driver could not recognise the first letters of a secret. */
    public static String cutBetweenWords(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int end = maxChars;
        while (end > 0 && !Character.isWhitespace(text.charAt(end))) {
            end--;
        }
        return text.substring(0, end) + (end == 0 ? "..." : " ...");
    }

    /**
     * Merges stacks that read the same once cut, heaviest first. Those beyond the limit keep only the frames that say
     * whose work they were, so that shares stay true.
     */
    public List<Weighted> rank(Map<List<StackTraceElement>, Long> weights, int limit) {
        Map<List<String>, Long> merged = new HashMap<>();
        weights.forEach((stack, weight) ->
                merged.merge(describe(stack.toArray(StackTraceElement[]::new)), weight, Long::sum));
        merged.remove(List.of());
        List<Weighted> all = heaviestFirst(merged);
        Map<List<String>, Long> rest = new HashMap<>();
        all.stream().skip(limit).forEach(each -> rest.merge(outline(each.stack()), each.weight(), Long::sum));
        return Stream.concat(all.stream().limit(limit), heaviestFirst(rest).stream().limit(MAX_OUTLINES)).toList();
    }

    private static List<Weighted> heaviestFirst(Map<List<String>, Long> weights) {
        return weights.entrySet().stream().map(entry -> new Weighted(entry.getValue(), entry.getKey()))
                .sorted(Comparator.comparingLong(Weighted::weight).reversed()).toList();
    }

    /** The innermost frame of the application, unless that only passed the request on; else that of a library. */
    public static List<String> outline(List<String> frames) {
        List<String> inner = frames.stream().takeWhile(frame -> !frame.startsWith(FILTER_CHAIN)).toList();
        int asker = inner.size(); // a class loader only does what it is asked to
        while (asker > 0 && !inner.get(asker - 1).contains("ClassLoader.")) {
            asker--;
        }
        return Stream.of(inner.stream().filter(frame -> frame.startsWith(OWN_MARK)),
                        inner.stream().skip(asker).filter(frame -> !PLATFORM.matcher(frame).matches()),
                        inner.stream().filter(frame -> frame.startsWith("org.")))
                .flatMap(each -> each).findFirst().map(List::of).orElse(frames.subList(0, 1));
    }
}
