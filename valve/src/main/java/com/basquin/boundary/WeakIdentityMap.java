package com.basquin.boundary;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A concurrent map that neither keeps the application's objects alive nor calls their equals and hashCode. */
final class WeakIdentityMap<K, V> {
    private final Map<Key<K>, V> entries = new ConcurrentHashMap<>();
    private final ReferenceQueue<K> collected = new ReferenceQueue<>();

    V get(K key) {
        return entries.isEmpty() ? null : entries.get(new Key<>(key, null));
    }

    void put(K key, V value) {
        expunge();
        entries.put(new Key<>(key, collected), value);
    }

    /** Returns the value that it has afterwards. */
    V putIfAbsent(K key, V value) {
        expunge();
        V known = entries.putIfAbsent(new Key<>(key, collected), value);
        return known == null ? value : known;
    }

    private void expunge() {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            entries.remove(gone);
        }
    }

    V remove(K key) {
        return entries.isEmpty() ? null : entries.remove(new Key<>(key, null));
    }

    /** Also removes the entries whose keys have been collected, and returns how many those were. */
    int removeIf(Predicate<K> unwanted) {
        int gone = 0;
        for (Key<K> key : entries.keySet()) {
            K referent = key.get();
            gone += referent == null ? 1 : 0;
            if (referent == null || unwanted.test(referent)) {
                entries.remove(key);
            }
        }
        expunge();
        return gone;
    }

    Stream<K> keys() {
        return entries.keySet().stream().map(Key::get).filter(Objects::nonNull);
    }

    Collection<V> values() {
        return entries.values();
    }

    int size() {
        return entries.size();
    }

    void clear() {
        entries.clear();
    }

    private static final class Key<K> extends WeakReference<K> {
        private final int hash;

        Key(K referent, ReferenceQueue<K> queue) {
            super(referent, queue);
            hash = System.identityHashCode(referent);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(Object other) {
            return this == other || other instanceof Key<?> key && get() != null && key.get() == get();
        }
    }
}
