package faults;

import jakarta.servlet.annotation.WebServlet;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Memory kept for every request, for every new input, and up to a limit. */
@WebServlet({"/retain", "/retain-by-key", "/bounded-cache"})
public final class RetentionServlet extends TextServlet {
    private static final int ENTRY_BYTES = 16 * 1024;
    private static final int CACHE_ENTRIES = 200;

    private final Queue<byte[]> auditTrail = new ConcurrentLinkedQueue<>();
    private final Map<String, byte[]> previews = new ConcurrentHashMap<>();
    private final Map<String, byte[]> recentPreviews = Collections.synchronizedMap(new RecentlyUsed());

    @Override
    protected Object answer(String path, String query) {
        return switch (path) {
            case "/retain" -> auditTrail.add(render(query)); // planted: /retain
            case "/retain-by-key" -> preview(query).length;
            default -> recentPreviews.computeIfAbsent(query, RetentionServlet::render).length;
        };
    }

    /** Repeating one request keeps nothing more; only new inputs do. */
    private byte[] preview(String key) {
        return previews.computeIfAbsent(key, RetentionServlet::render); // planted: /retain-by-key
    }

    private static byte[] render(String text) {
        return Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), ENTRY_BYTES);
    }

    private static final class RecentlyUsed extends LinkedHashMap<String, byte[]> {
        RecentlyUsed() {
            super(CACHE_ENTRIES, 0.75f, true);
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, byte[]> eldest) {
            return size() > CACHE_ENTRIES;
        }
    }
}
