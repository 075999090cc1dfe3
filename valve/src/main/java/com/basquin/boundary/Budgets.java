package com.basquin.boundary;

import java.util.ArrayList;
import java.util.List;

/** What one iteration may cost. A null budget is not evaluated. */
public record Budgets(Double latencyMs, Double heapKb, Integer threads) {
    /** One short line of plain ASCII for each budget that was exceeded. */
    public List<String> breaches(Measurement cost) {
        List<String> breaches = new ArrayList<>(0);
        if (latencyMs != null && cost.ns > latencyMs * 1e6) {
            breaches.add("latency " + cost.ns / 1000 / 1e3 + " ms > " + latencyMs + " ms");
        }
        if (heapKb != null && cost.bytes != null && cost.bytes > heapKb * 1024) {
            breaches.add("heap " + cost.bytes / 1024 + " KB > " + heapKb + " KB");
        }
        if (threads != null && cost.threads > threads) {
            breaches.add("threads " + cost.threads + " > " + threads);
        }
        return breaches;
    }
}
