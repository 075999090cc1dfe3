package shop;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The latest reviews of each product. */
final class Reviews {
    private static final int KEPT_PER_PRODUCT = 20;
    private static final Map<Product, Deque<String>> LATEST = new HashMap<>();

    private Reviews() {
    }

    static synchronized List<String> of(Product product) {
        return LATEST.containsKey(product) ? List.copyOf(LATEST.get(product)) : List.of();
    }

    /** Returns false for a duplicate. */
    static synchronized boolean add(Product product, String text) {
        Deque<String> reviews = LATEST.computeIfAbsent(product, key -> new ArrayDeque<>());
        if (reviews.contains(text)) {
            return false;
        }
        if (reviews.size() == KEPT_PER_PRODUCT) {
            reviews.removeLast();
        }
        reviews.addFirst(text);
        return true;
    }
}
