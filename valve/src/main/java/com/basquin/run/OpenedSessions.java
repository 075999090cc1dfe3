package com.basquin.run;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The HTTP sessions that a campaign's requests created. A driver drops thousands of cookie jars a second, so those
 * unused for longest are expired here; otherwise the campaign itself would fill the heap.
 */
public final class OpenedSessions {
    private final int kept;
    private final Map<Object, Runnable> expiryBySession = new LinkedHashMap<>(16, 0.75f, true);

    OpenedSessions(int kept) {
        this.kept = kept;
    }

    public synchronized void opened(Object session, Runnable expire) {
        expiryBySession.put(session, expire);
    }

    public synchronized void used(Object session) {
        expiryBySession.get(session);
    }

    void expireSurplus() {
        expireDownTo(kept);
    }

    /** Returns how many there were. */
    int expireAll() {
        return expireDownTo(0);
    }

    private int expireDownTo(int limit) {
        List<Runnable> expiries = new ArrayList<>();
        synchronized (this) {
            Iterator<Runnable> oldest = expiryBySession.values().iterator();
            while (expiryBySession.size() > limit) {
                expiries.add(oldest.next());
                oldest.remove();
            }
        }
        expiries.forEach(Runnable::run);
        return expiries.size();
    }
}
