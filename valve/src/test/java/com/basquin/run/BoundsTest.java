package com.basquin.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Hints;
import com.basquin.boundary.StackCounts;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each store gets ten times what it may keep. */
class BoundsTest {
    @Test
    void results() {
        ResultStore store = new ResultStore(1024);
        IntStream.range(0, 10_240).forEach(id -> store.reserve("run-" + id));
        assertEquals(1024, IntStream.range(0, 10_240).filter(id -> store.knows("run-" + id)).count());
    }

    @Test
    void statements() {
        KnownOperations known = new KnownOperations();
        Activity.Operation query = new Activity.Operation();
        query.type = "query";
        query.text = "select ?";
        assertEquals(16_384,
                IntStream.range(0, 163_840).filter(route -> known.areWorthTelling(route, List.of(query))).count());
    }

    @Test
    void namesThatARouteReads() {
        Hints hints = new Hints();
        IntStream.range(0, 2560).forEach(name -> hints.parameters.add("p" + name));
        new ReadNames().keepNew(0, hints);
        assertEquals(256, hints.parameters.size());
    }

    @Test
    void constantsOfARequest() {
        Hints hints = new Hints();
        IntStream.range(0, 5120).forEach(text -> hints.compared.add("c" + text));
        assertEquals(512, hints.bounded().compared.size());
    }

    @Test
    void stacks() {
        StackCounts counts = new StackCounts();
        for (int line = 0; line < 20_480; line++) {
            counts.add(new StackTraceElement[] {new StackTraceElement("shop.Cart", "add", "Cart.java", line)}, 1);
        }
        assertEquals(2048, counts.snapshot().size());
    }
}
