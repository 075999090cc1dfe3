package com.basquin.boundary;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Maps the lines of a compiled JSP back to its page, by the SMAP (JSR 45) that Jasper puts into the class. */
public final class JspLines {
    public static final String PACKAGE = "org.apache.jsp.";

    private static final int MAX_CLASSES = 256;
    /** An edited page is compiled again. */
    private static final long FRESH_NS = TimeUnit.SECONDS.toNanos(10);
    private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d+) .*\\n/?(.*)$");
    private static final Pattern LINES = Pattern.compile("(?m)^(\\d+)(?:#(\\d+))?(?:,(\\d+))?:(\\d+)(?:,(\\d+))?$");
    private static final Map<String, Known> KNOWN = new ConcurrentHashMap<>();

    private static volatile Function<String, Optional<URL>> classFiles = name -> Optional.empty();

    private record Known(long readNs, Map<Integer, String> places) { }

    private JspLines() { }

    /** The function gets a class file's path below its root. */
    public static void findClassesWith(Function<String, Optional<URL>> finder) {
        classFiles = finder;
    }

    /** Such as "WEB-INF/cart.jsp:12". Empty for a line that Jasper added of its own. */
    static Optional<String> placeOf(StackTraceElement frame) {
        Known known = KNOWN.get(frame.getClassName());
        if (known == null || System.nanoTime() - known.readNs() > FRESH_NS) {
            if (KNOWN.size() >= MAX_CLASSES) {
                KNOWN.clear();
            }
            known = new Known(System.nanoTime(), classFiles.apply(frame.getClassName().replace('.', '/') + ".class")
                    .map(JspLines::read).map(JspLines::placesIn).orElse(Map.of()));
            KNOWN.put(frame.getClassName(), known);
        }
        return Optional.ofNullable(known.places().get(frame.getLineNumber()));
    }

    /** Null when it cannot be read. */
    private static ClassNode read(URL classFile) {
        try {
            URLConnection connection = classFile.openConnection();
            connection.setUseCaches(false);
            try (var code = connection.getInputStream()) {
                ClassNode node = new ClassNode();
                new ClassReader(code).accept(node, ClassReader.SKIP_FRAMES);
                return node;
            }
        } catch (IOException | IllegalArgumentException unreadable) {
            return null; // the frame keeps its Java line
        }
    }

    /**
     * The SMAP leaves out a tag's end, where most tags do their work, and the call of a tag's own method. Each comes
     * straight after a line that it has.
     */
    static Map<Integer, String> placesIn(ClassNode page) {
        Map<Integer, String> places = parse(page.sourceDebug == null ? "" : page.sourceDebug);
        for (MethodNode method : page.methods) {
            NavigableSet<Integer> lines = new TreeSet<>();
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode number) {
                    lines.add(number.line);
                }
            }
            // The page's own method ends with Jasper's handling of errors.
            while (!method.name.startsWith("_jspx_meth_") && !lines.isEmpty() && !places.containsKey(lines.last())) {
                lines.pollLast();
            }
            String place = null;
            for (int line : lines) {
                place = places.getOrDefault(line, place);
                if (place != null) {
                    places.put(line, place);
                }
            }
        }
        return places;
    }

    /** By the line of the Java source. */
    private static Map<Integer, String> parse(String smap) {
        Map<String, String> files = new HashMap<>();
        FILE.matcher(smap).results().forEach(file -> files.put(file.group(1), file.group(2)));
        Map<Integer, String> places = new HashMap<>();
        String file = "0";
        for (MatchResult entry : LINES.matcher(smap).results().toList()) {
            file = entry.group(2) == null ? file : entry.group(2);
            List<Integer> numbers = List.of(1, 3, 4, 5).stream()
                    .map(group -> entry.group(group) == null ? 1 : Integer.parseInt(entry.group(group))).toList();
            int step = numbers.get(3);
            for (int input = 0; input < numbers.get(1); input++) {
                for (int output = 0; output < Math.max(step, 1); output++) {
                    places.putIfAbsent(numbers.get(2) + input * step + output,
                            files.get(file) + ":" + (numbers.get(0) + input));
                }
            }
        }
        return places;
    }
}
