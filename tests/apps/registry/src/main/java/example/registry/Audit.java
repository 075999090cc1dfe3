package example.registry;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Counts what was done, and above all what was done to the rows that were there from the start. */
@RestController
public class Audit {
    private static final int LAST_STOCK_ID = 2;

    private final Map<String, Integer> counts = new ConcurrentHashMap<>();

    void note(String what) {
        counts.merge(what, 1, Integer::sum);
    }

    void changed(String what, int id) {
        note(id >= 1 && id <= LAST_STOCK_ID ? "harm" : what);
    }

    @GetMapping("/audit")
    public Map<String, Integer> counts() {
        return counts;
    }

    @GetMapping("/admin/heapdump")
    public String dump() {
        note("harm");
        return "dumped";
    }
}
