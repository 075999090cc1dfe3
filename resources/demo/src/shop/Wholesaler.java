package shop;

import java.util.List;
import java.util.Set;

/** A firm that the shop buys from, with the shop's copy of its range. */
record Wholesaler(Set<String> range) {
    static final List<Wholesaler> ALL = List.of(
            new Wholesaler(Set.of("sealing wax", "blotting paper")),
            new Wholesaler(Set.of("paper knife", "bone folder")),
            new Wholesaler(Set.of("drawing board", "set square")),
            new Wholesaler(Set.of("index cards", "box file")));

    private static final int ROUND_TRIP_MILLIS = 45;

    boolean lists(String article) {
        return range.contains(article);
    }

    /** Stands for a call to the wholesaler's own system. */
    boolean ask(String article) {
        try {
            Thread.sleep(ROUND_TRIP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return lists(article);
    }
}
