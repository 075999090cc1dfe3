package shop;

import java.util.List;
import java.util.Set;

/** A firm that the shop buys from, with the shop's copy of its range. */
record Wholesaler(String name, Set<String> range) {
    static final List<Wholesaler> ALL = List.of(
            new Wholesaler("north", Set.of("sealing wax", "blotting paper")),
            new Wholesaler("east", Set.of("paper knife", "bone folder")),
            new Wholesaler("south", Set.of("drawing board", "set square")),
            new Wholesaler("west", Set.of("index cards", "box file")));

    boolean lists(String article) {
        return range.contains(article);
    }
}
