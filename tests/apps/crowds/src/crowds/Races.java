package crowds;

import java.io.StringReader;
import java.security.MessageDigest;
import java.text.DateFormat;
import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.Deque;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Objects that every request shares, and that nothing guards. */
final class Races {
    private static final DateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");

    private final Map<String, Integer> visits = new HashMap<>(Map.of("all", 0));
    private final Map<String, String> profiles = new WeakHashMap<>(Map.of("guest", "Guest"));
    private final Map<String, String> recent = new RecentlyUsed();
    private final List<String> slots = new ArrayList<>(List.of("free"));
    private final Set<String> online = new HashSet<>(Set.of("guest"));
    private final Deque<String> undo = new ArrayDeque<>();
    private final StringBuilder line = new StringBuilder("........");
    private final DecimalFormat price = new DecimalFormat("0.00");
    private final Calendar calendar = new GregorianCalendar();
    private final Matcher word = Pattern.compile("\\w+").matcher("");
    private final MessageDigest digest = MessageDigest.getInstance("SHA-256");
    private final DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    private final List<String> news = new ArrayList<>(List.of("none"));
    private final List<String> newsForReaders = Collections.unmodifiableList(news);
    private final ReadWriteLock settingsLock = new ReentrantReadWriteLock();
    private final Map<String, String> settings = new HashMap<>(Map.of("theme", "plain"));
    private final Map<Probe, String> probed = new HashMap<>();
    private final Map<String, String> filledOnce = new HashMap<>();
    private final Probe probe = new Probe();

    private static final class RecentlyUsed extends LinkedHashMap<String, String> {
        RecentlyUsed() {
            super(4, 1, true);
            put("home", "Home");
        }
    }

    /** A key that takes its time inside the map, and counts how often two threads were there. */
    private static final class Probe {
        final AtomicInteger inside = new AtomicInteger();
        final AtomicInteger overlaps = new AtomicInteger();

        @Override
        public int hashCode() {
            overlaps.addAndGet(inside.incrementAndGet() - 1);
            LockSupport.parkNanos(2_000_000);
            inside.decrementAndGet();
            return 1;
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }
    }

    Races() throws Exception {
        parser.setErrorHandler(null);
    }

    Map<String, CrowdServlet.Page> pages() {
        Map<String, CrowdServlet.Page> pages = new HashMap<>();
        pages.put("/lost-update", this::count);
        pages.put("/weak-get", query -> profiles.get("guest")); // planted: /weak-get
        pages.put("/lru-get", query -> recent.get("home")); // planted: /lru-get
        pages.put("/list", query -> slots.set(0, query)); // planted: /list
        pages.put("/set", query -> online.add("guest")); // planted: /set
        pages.put("/deque", query -> undo.poll()); // planted: /deque
        pages.put("/builder", query -> line.reverse().length()); // planted: /builder
        pages.put("/date-format", query -> DAY.format(new Date())); // planted: /date-format
        pages.put("/number-format", query -> price.format(query.length())); // planted: /number-format
        pages.put("/calendar", this::setCalendar);
        pages.put("/matcher", query -> word.reset(query).find()); // planted: /matcher
        pages.put("/digest", query -> digest.digest(new byte[64]).length); // planted: /digest
        pages.put("/xml", this::parse);
        pages.put("/locked-write", this::publish);
        pages.put("/unlocked-read", query -> newsForReaders.iterator().next());
        pages.put("/read-lock", this::writeUnderReadLock);
        pages.put("/lazy-cache", this::lookUp);
        pages.put("/probed", this::putProbe);
        pages.put("/overlaps", query -> probe.overlaps.get());
        pages.replaceAll((path, page) -> query -> {
            try {
                return page.answer(query);
            } catch (RuntimeException | SAXException raced) {
                return "try again";
            }
        });
        return pages;
    }

    /** It never throws: it only loses counts. With -Dcrowds.fixed, it has its lock. */
    private Object count(String query) {
        synchronized (Boolean.getBoolean("crowds.fixed") ? visits : new Object()) {
            return visits.put("all", visits.get("all") + 1); // planted: /lost-update
        }
    }

    private Object setCalendar(String query) {
        calendar.setTimeInMillis(query.length()); // planted: /calendar
        return "set";
    }

    private Object parse(String query) throws Exception {
        return parser.parse(new InputSource(new StringReader("<a/>"))).getNodeName(); // planted: /xml
    }

    private synchronized Object publish(String query) {
        return news.set(0, query); // planted: /locked-write
    }

    private Object writeUnderReadLock(String query) {
        settingsLock.readLock().lock();
        try {
            return settings.put("theme", query); // planted: /read-lock
        } finally {
            settingsLock.readLock().unlock();
        }
    }

    /** The load's first requests fill it, and it is only read from then on. */
    private Object lookUp(String query) {
        String value = filledOnce.get(query);
        if (value == null) {
            value = query.toUpperCase(Locale.ROOT);
            filledOnce.put(query, value);
        }
        return value;
    }

    private Object putProbe(String query) {
        return probed.put(probe, query);
    }
}
