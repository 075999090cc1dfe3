package com.basquin.race;

import com.basquin.boundary.NativeAgent;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which classes are not thread-safe, and which of their methods read or write. */
final class Unsafety {
    enum Access { NONE, READ, WRITE }

    /** Calls such as size() are left out: beside a write, they only give an answer that is a moment old. */
    private enum Family {
        COLLECTION("java.util.ArrayDeque java.util.ArrayList java.util.EnumMap java.util.HashMap java.util.HashSet "
                + "java.util.IdentityHashMap java.util.LinkedList java.util.PriorityQueue java.util.TreeMap "
                + "java.util.TreeSet java.util.WeakHashMap",
                "ceiling ceilingEntry ceilingKey contains containsAll containsKey containsValue element first "
                + "firstEntry firstKey floor floorEntry floorKey forEach get getFirst getLast getOrDefault higher "
                + "higherEntry higherKey indexOf last lastEntry lastIndexOf lastKey lower lowerEntry lowerKey next "
                + "peek peekFirst peekLast previous stream toArray toString",
                "add addAll addFirst addLast clear compute computeIfAbsent computeIfPresent merge offer offerFirst "
                + "offerLast poll pollFirst pollFirstEntry pollLast pollLastEntry pop push put putAll putIfAbsent "
                + "remove removeAll removeFirst removeIf removeLast replace replaceAll retainAll set sort"),
        TEXT("java.lang.StringBuilder", "charAt indexOf substring toString",
                "append appendCodePoint delete deleteCharAt insert replace reverse setCharAt setLength"),
        FORMAT("java.text.DecimalFormat java.text.MessageFormat java.text.SimpleDateFormat", "",
                "applyPattern format parse parseObject setTimeZone"),
        CALENDAR("java.util.GregorianCalendar", "get getTime getTimeInMillis",
                "add clear roll set setTime setTimeInMillis setTimeZone"),
        MATCHER("java.util.regex.Matcher", "end group start",
                "appendReplacement find lookingAt matches region replaceAll replaceFirst reset"),
        DIGEST("java.security.MessageDigest javax.crypto.Cipher javax.crypto.Mac", "",
                "digest doFinal init reset update"),
        XML("javax.xml.parsers.DocumentBuilder javax.xml.parsers.SAXParser javax.xml.transform.Transformer "
                + "javax.xml.validation.Validator", "", "parse reset transform validate");

        final Set<String> classes;
        final Set<String> reads;
        final Set<String> writes;

        Family(String classes, String reads, String writes) {
            this.classes = wordsOf(classes);
            this.reads = wordsOf(reads);
            this.writes = wordsOf(writes);
        }
    }

    /** What only shows another collection, with the field that holds that one. */
    private static final Map<String, String> VIEWS = Map.of("java.util.HashSet", "map", "java.util.TreeSet", "m",
            "java.util.Collections$SetFromMap", "m", "java.util.Collections$UnmodifiableCollection", "c",
            "java.util.Collections$UnmodifiableCollection$1", "i", "java.util.Collections$UnmodifiableMap", "m");
    private static final Pattern INNER_VIEW = Pattern.compile(
            "java\\.util\\.(ArrayDeque|ArrayList|LinkedList|PriorityQueue|\\w*HashMap|TreeMap)\\$.*");
    private static final Pattern PARSER_LIBRARY = Pattern.compile("org\\.apache\\.(xerces|xalan)\\..*");
    private static final Field ACCESS_ORDER = openField(LinkedHashMap.class, "accessOrder");

    private static final ClassValue<Unsafety> OF_CLASS = new ClassValue<>() {
        @Override
        protected Unsafety computeValue(Class<?> type) {
            return new Unsafety(type);
        }
    };

    /** A subclass may have made these safe. Its own call of the inherited method is then the one that counts. */
    private final Set<String> overridden = new HashSet<>();
    private Family family;
    private Field viewed;
    private String name;

    private Unsafety(Class<?> type) {
        for (Class<?> each = type; each != null && family == null; each = each.getSuperclass()) {
            String className = each.getName();
            viewed = VIEWS.containsKey(className) ? openField(each, VIEWS.get(className))
                    : INNER_VIEW.matcher(className).matches() ? openField(each, "this$0") : null;
            Family own = Arrays.stream(Family.values()).filter(one -> one.classes.contains(className)).findFirst()
                    .orElse(null);
            family = own == null && viewed != null ? Family.COLLECTION : own;
            name = own == null ? null : className;
        }
        for (Class<?> each = type; family != null && isExtension(each); each = each.getSuperclass()) {
            try {
                Arrays.stream(each.getDeclaredMethods()).map(Method::getName).forEach(overridden::add);
            } catch (LinkageError unreadable) {
                family = null;
            }
        }
    }

    private static Set<String> wordsOf(String text) {
        return text.isEmpty() ? Set.of() : Set.of(text.split(" "));
    }

    private static boolean isExtension(Class<?> type) {
        return !type.getModule().isNamed() && !PARSER_LIBRARY.matcher(type.getName()).matches();
    }

    /** Null if the class declares none of that name. */
    private static Field openField(Class<?> type, String fieldName) {
        NativeAgent.export(type.getModule(), type.getPackageName(), Unsafety.class.getModule(), true);
        Field field = Arrays.stream(type.getDeclaredFields()).filter(each -> each.getName().equals(fieldName))
                .findFirst().orElse(null);
        if (field != null) {
            field.setAccessible(true);
        }
        return field;
    }

    static String[] methodNames() {
        return Arrays.stream(Family.values()).flatMap(each -> Stream.concat(each.reads.stream(), each.writes.stream()))
                .distinct().toArray(String[]::new);
    }

    /** The unsafe object whose state the call would touch: the receiver, or what that is a view of. Else null. */
    static Object objectBehind(Object receiver, String method, boolean inherited) throws IllegalAccessException {
        Object object = receiver;
        for (boolean skipsOverride = inherited; object != null; skipsOverride = false) {
            Unsafety type = OF_CLASS.get(object.getClass());
            if (type.family == null || !skipsOverride && type.overridden.contains(method)) {
                return null;
            }
            if (type.viewed == null) {
                return object;
            }
            object = type.viewed.get(object);
        }
        return null;
    }

    /** A look-up drops stale entries from a WeakHashMap, and reorders a map that is kept in order of access. */
    static Access accessOf(Object object, String method) throws IllegalAccessException {
        Family family = OF_CLASS.get(object.getClass()).family;
        if (family.writes.contains(method)) {
            return Access.WRITE;
        }
        if (!family.reads.contains(method)) {
            return Access.NONE;
        }
        boolean writes = object instanceof WeakHashMap ? method.startsWith("get") || method.startsWith("contains")
                : object instanceof LinkedHashMap && method.startsWith("get") && ACCESS_ORDER.getBoolean(object);
        return writes ? Access.WRITE : Access.READ;
    }

    /** As its user knows it: a set and not the map inside it, and the JDK's public class for one that is hidden. */
    static String nameOf(Object receiver, Object object) {
        Object named = OF_CLASS.get(receiver.getClass()).name == null ? object : receiver;
        Unsafety type = OF_CLASS.get(named.getClass());
        return type.family == Family.COLLECTION ? named.getClass().getName() : type.name;
    }
}
