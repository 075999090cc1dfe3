package com.basquin.boundary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class BudgetsTest {
    private final Budgets budgets = new Budgets(10.0, 64.0, 1);

    private static Measurement costing(long ns, Long bytes, int threads) {
        Measurement cost = new Measurement();
        cost.ns = ns;
        cost.bytes = bytes;
        cost.threads = threads;
        return cost;
    }

    @Test
    void budgetMayBeUsedUp() {
        assertEquals(List.of(), budgets.breaches(costing(10_000_000, 65_536L, 1)));
    }

    @Test
    void namesEachBreach() {
        assertEquals(List.of("latency 10.001 ms > 10.0 ms", "heap 65 KB > 64.0 KB", "threads 2 > 1"),
                budgets.breaches(costing(10_001_000, 66_560L, 2)));
    }

    @Test
    void whatIsNotGivenOrNotMeasuredIsNotEvaluated() {
        assertEquals(List.of(), new Budgets(null, null, null).breaches(costing(Long.MAX_VALUE, Long.MAX_VALUE, 9)));
        assertEquals(List.of(), budgets.breaches(costing(0, null, 0)));
    }
}
