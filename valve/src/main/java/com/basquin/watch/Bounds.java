package com.basquin.watch;

import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;

/** The holders that fill without being a leak, by what their libraries declare. */
final class Bounds {
    private static final String CACHE = "a cache with a bound";

    /** A class of that name, shaded or not, in which one of the fields is above zero. Without fields, any. */
    private record Rule(String reason, String type, String... fields) { }

    private static final List<Rule> RULES = List.of(
            new Rule(CACHE, ".*\\.cache\\.BoundedLocalCache"), // Caffeine
            new Rule(CACHE, ".*\\.cache\\.LocalCache", "maxWeight", "expireAfterWriteNanos", "expireAfterAccessNanos"),
            new Rule(CACHE, "net\\.sf\\.ehcache\\.store\\.MemoryStore", "maximumSize"),
            new Rule(CACHE, "org\\.ehcache\\..*OnHeapStore", "capacity"),
            new Rule(CACHE, "org\\.cache2k\\.core\\.HeapCache"),
            new Rule(CACHE, "org\\.apache\\.catalina\\.webresources\\.Cache"),
            new Rule(CACHE, "(org|com|tools|net)\\.(springframework|apache|fasterxml|jackson|hibernate|googlecode"
                    + "|thymeleaf)\\..*(ConcurrentLruCache|LRUMap|LruCache|LRUCache|PrivateMaxEntriesMap"
                    + "|BoundedConcurrentHashMap|ConcurrentLinkedHashMap|ConcurrentCache|CircularFifoQueue)"),
            new Rule(CACHE, "org\\.thymeleaf\\.cache\\.StandardCache\\$CacheDataContainer", "maxSize"),
            new Rule(CACHE, "org\\.springframework\\..*\\.AbstractCachingViewResolver", "cacheLimit"),
            new Rule("a database in memory", "org\\.(h2\\.(mvstore|engine\\.Database|table|index)"
                    + "|hsqldb\\.(persist|index|Database|Table|Row|map\\.ValuePool)|apache\\.derby).*"),
            new Rule("what loading classes leaves", "java\\.lang\\.(Class\\$.*|ClassLoader|invoke\\..*)"));

    private Bounds() { }

    /** The owners are the holder and what it is a part of. Null if none of them has a bound. */
    static String of(List<Object> owners) {
        for (Object owner : owners) {
            if (owner instanceof BlockingQueue<?> queue && queue.remainingCapacity() < Integer.MAX_VALUE / 2) {
                return "a queue with a bound";
            }
            for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
                String reason = reasonOf(type, owner);
                if (reason != null) {
                    return reason;
                }
            }
        }
        return null;
    }

    private static String reasonOf(Class<?> type, Object owner) {
        for (Rule rule : RULES) {
            if (type.getName().matches(rule.type()) && (rule.fields().length == 0
                    || List.of(rule.fields()).stream().anyMatch(field -> isSet(type, field, owner)))) {
                return rule.reason();
            }
        }
        return owner instanceof LinkedHashMap && !type.isAssignableFrom(LinkedHashMap.class) && evicts(type) ? CACHE
                : null;
    }

    private static boolean evicts(Class<?> map) {
        try {
            map.getDeclaredMethod("removeEldestEntry", Map.Entry.class);
            return true;
        } catch (NoSuchMethodException | LinkageError inherited) {
            return false;
        }
    }

    private static boolean isSet(Class<?> type, String name, Object owner) {
        try {
            Field field = type.getDeclaredField(name);
            return field.trySetAccessible() && field.get(owner) instanceof Number limit && limit.longValue() > 0
                    && limit.longValue() != Long.MAX_VALUE && limit.longValue() != Integer.MAX_VALUE;
        } catch (ReflectiveOperationException | LinkageError otherVersion) {
            return false;
        }
    }
}
