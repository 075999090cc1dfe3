package com.basquin.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTallyTest {
    private final FaultTally tally = new FaultTally(new Stacks(name -> name.startsWith("shop.")));

    private void fail(int route, String method) {
        Throwable thrown = new IllegalStateException("route " + route);
        thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("shop.Cart", method, "Cart.java", 7)});
        tally.add(new Origin("run-" + route, route, birth -> { }), 500, new RuntimeException(thrown));
    }

    @Test
    void everyRouteGetsItsCauseAndEveryCauseItsStack() {
        for (int i = 0; i < 1200; i++) {
            fail(i % 600, "add");
        }
        fail(599, "remove");
        List<FaultTally.Fault> rows = tally.report();
        assertEquals(601, rows.size());
        assertEquals(0, tally.dropped());
        assertEquals(new Stacks.Thrown("java.lang.IllegalStateException", "route 599", "shop.Cart.add", List.of()),
                rows.get(599).exception());
        assertEquals(2, rows.get(599).count().get());
        assertEquals(List.of("* shop.Cart.add(Cart.java:7)"), rows.get(0).exception().stack());
        assertEquals(List.of("* shop.Cart.remove(Cart.java:7)"), rows.get(600).exception().stack());
    }

    @Test
    void countsErrorsBeyondTheCauses() {
        for (int i = 0; i < FaultTally.MAX_CAUSES + 5; i++) {
            fail(0, "method" + i);
        }
        fail(1, "method0");
        assertEquals(FaultTally.MAX_CAUSES + 1, tally.report().size());
        assertEquals(5, tally.dropped());
    }

    @Test
    void countsErrorsBeyondTheRows() {
        for (int route = 0; route < FaultTally.MAX_ROWS + 3; route++) {
            tally.add(new Origin("run-1", route, birth -> { }), 503, null);
        }
        assertEquals(FaultTally.MAX_ROWS, tally.report().size());
        assertEquals(3, tally.dropped());
    }
}
