package com.basquin.boundary;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Matches what is given back with what was taken. Only what outlasts its request gets into the run's ledger. */
public final class Leases {
    /** A stack costs microseconds, so a request's later leases get one only on a route that has lost some. */
    static final int STACKS_PER_REQUEST = 4;
    private static final int MAX_PER_REQUEST = 1024;
    private static final int MAX_LEFT = 4096;
    private static final Pattern RESOURCE_CLASS =
            Pattern.compile("java\\.util\\.zip\\.(?!ZipFile).*|java\\.util\\.(jar\\.Jar.*Stream|concurrent\\..*)"
                    + "|java\\.io\\.File|java\\.nio\\.file\\.Files|com\\.basquin\\..*|java\\.lang\\.BasquinRelay");
    /** They keep such things for themselves, whichever request makes them. */
    private static final Pattern KEEPER = Pattern.compile("java\\.util\\.zip\\.ZipFile.*|(jdk|sun)\\..*|org\\.apache\\."
            + "(catalina\\.webresources|coyote|tomcat\\.util)\\..*|org\\.springframework\\.boot\\.loader\\..*");

    /** A map for each resource, since one that is empty answers at once. */
    private static final List<WeakIdentityMap<Object, Lease>> BY_HANDLE =
            Arrays.stream(Resource.values()).map(each -> new WeakIdentityMap<Object, Lease>()).toList();
    /** Those of a pool that are in a ledger. */
    private static final Set<Lease> LEFT = ConcurrentHashMap.newKeySet();

    private Leases() { }

    /** The pool may be null. */
    public static void take(Work work, Resource resource, Object handle, Object pool) {
        Lease lease = isKnown(work, resource, handle) ? null : begin(work, resource, handle, pool, true);
        if (lease != null) {
            BY_HANDLE.get(resource.ordinal()).put(handle, lease);
            keep(work, lease);
        }
    }

    /** For a connection that was taken earlier in the request. Null if it is no new lease. */
    static Lease takeUntraced(Work work, Object handle, Object pool) {
        Resource resource = Resource.CONNECTION;
        Lease lease = isKnown(work, resource, handle) ? null : begin(work, resource, handle, pool, false);
        if (lease != null) {
            BY_HANDLE.get(resource.ordinal()).put(handle, lease);
            keep(work, lease);
        }
        return lease;
    }

    /** The same one may be handed out each time, and one constructor calls another. */
    private static boolean isKnown(Work work, Resource resource, Object handle) {
        Lease known = BY_HANDLE.get(resource.ordinal()).get(handle);
        if (known != null && known.origin != work.origin) {
            known.reused = true;
        }
        return known != null;
    }

    /** The handle is the application's File or Path. */
    public static void createFile(Work work, Object handle, File file) {
        Lease lease = begin(work, Resource.TEMPORARY_FILE, handle, null, true);
        if (lease != null) {
            lease.file = new File(file.getPath());
            keep(work, lease);
        }
    }

    /** Null unless the thread works for a request of ours. */
    static Lease begin(Work work, Resource resource, Object handle, Object pool, boolean traced) {
        Origin origin = work.origin;
        if (origin == null || work.offTheBooks || !origin.ledger.listening()) {
            return null;
        }
        Lease lease = new Lease(origin, resource, handle, pool);
        lease.onHelper = !work.inRequest;
        lease.applicationLoader = Thread.currentThread().getContextClassLoader();
        if (traced && (++origin.leasesTaken <= STACKS_PER_REQUEST || lease.onHelper || resource == Resource.CONNECTION
                || origin.ledger.wantsEveryStack(origin.route))) {
            lease.taken = work.trace();
        }
        return lease;
    }

    static void keep(Work work, Lease lease) {
        Origin origin = lease.origin;
        synchronized (origin) {
            if (!origin.answered) {
                origin.leases = origin.leases == null ? new ArrayList<>() : origin.leases;
                if (origin.leases.size() < MAX_PER_REQUEST) {
                    origin.leases.add(lease);
                }
                return;
            }
        }
        work.offTheBooks(() -> enter(lease));
    }

    public static void giveBack(Resource resource, Object handle) {
        Lease lease = handle == null ? null : BY_HANDLE.get(resource.ordinal()).remove(handle);
        if (lease != null) {
            end(lease);
        }
    }

    static void end(Lease lease) {
        lease.release();
        synchronized (lease.origin) {
            int place = lease.origin.leases == null ? -1 : lease.origin.leases.lastIndexOf(lease);
            if (place >= 0) {
                lease.origin.leases.remove(place);
                return;
            }
        }
        LEFT.remove(lease);
    }

    /** A pool that is closed takes back all that it lent. */
    public static void closePool(Object pool) {
        BY_HANDLE.get(Resource.HTTP_CONNECTION.ordinal()).values().stream().filter(lease -> lease.isFrom(pool))
                .forEach(Leases::end);
    }

    public static void use(Origin user, Resource resource, Object handle) {
        Lease lease = user == null ? null : BY_HANDLE.get(resource.ordinal()).get(handle);
        if (lease != null && lease.origin != user) {
            lease.reused = true;
            LEFT.remove(lease);
        }
    }

    /** Enters what the request still holds in its ledger, and returns how many those are. */
    public static int requestEnded(Origin origin) {
        List<Lease> held;
        synchronized (origin) {
            origin.answered = true;
            held = origin.leases;
            origin.leases = null;
        }
        int count = 0;
        for (Lease lease : held == null ? List.<Lease>of() : held) {
            count += lease.open() && enter(lease) ? 1 : 0;
        }
        return count;
    }

    private static boolean enter(Lease lease) {
        lease.stack = lease.taken == null ? lease.stack : lease.taken.getStackTrace();
        lease.taken = null;
        Ledger ledger = lease.origin.ledger;
        boolean isKept = Arrays.stream(lease.stack).map(StackTraceElement::getClassName)
                .filter(name -> !RESOURCE_CLASS.matcher(name).matches()).limit(1)
                .anyMatch(name -> !name.contains(".reflect.") && !name.contains("$Proxy")
                        && KEEPER.matcher(name).matches());
        // A pool fills itself on a thread of its own, which a request may have woken.
        boolean counts = !isKept && (!lease.onHelper
                || Arrays.stream(lease.stack).anyMatch(frame -> ledger.isOwn(frame.getClassName())));
        if (counts) {
            ledger.enter(lease);
            if (lease.scarce() && LEFT.size() < MAX_LEFT) {
                LEFT.add(lease);
            }
        }
        lease.applicationLoader = null;
        return counts;
    }

    /** Whether a request that is under way has something of that pool, or with null of any. Any thread may ask. */
    public static boolean holds(Work work, Origin origin, Object pool) {
        if (work.connections.hasOneFrom(pool)) {
            return true;
        }
        synchronized (origin) {
            return origin.leases != null && origin.leases.stream().anyMatch(
                    lease -> lease.resource != Resource.LOCK && (pool == null ? lease.scarce() : lease.isFrom(pool)));
        }
    }

    public static boolean areLeftFrom(Object pool, Origin wanting) {
        return anyLeft() && leftFrom(pool, wanting).stream().anyMatch(Lease::isSurelyLost);
    }

    static boolean anyLeft() {
        return !LEFT.isEmpty();
    }

    /** What other requests of this run took from the pool and still hold. */
    static List<Lease> leftFrom(Object pool, Origin wanting) {
        return LEFT.stream().filter(lease -> lease.isFrom(pool) && lease.origin != wanting
                && lease.origin.ledger == wanting.ledger && lease.cause != null && lease.open()).toList();
    }

    /**
     * A request has got nothing from the pool, which is held against what was left from there. Under load, a pool runs
     * dry for other reasons too, so one lease is then not enough.
     */
    public static void wentWithout(Origin origin, Object pool, boolean alone) {
        List<Lease> left = origin == null || !anyLeft() ? List.of() : leftFrom(pool, origin);
        if (left.size() > (alone ? 0 : 1)) {
            blame(origin, left);
        }
    }

    static void blame(Origin victim, List<Lease> left) {
        List<Lease> most = left.stream().collect(Collectors.groupingBy(lease -> lease.cause)).values().stream()
                .max(Comparator.comparing((List<Lease> each) -> each.get(0).stack.length > 0).thenComparing(List::size))
                .orElseThrow();
        most.forEach(lease -> lease.starves = true);
        victim.drainedBy = most.get(0).cause;
    }

    /** Whether the thread waits for a pool or a lock that will never have anything for it. */
    public static boolean waitsInVain(Work work, Origin origin, long forAtLeastNs) {
        Object pool = work.taking.subject();
        if (pool == null) {
            return origin.drainedBy != null && work.locks.isWaiting();
        }
        List<Lease> left = work.taking.startNs != 0 && System.nanoTime() - work.taking.startNs < forAtLeastNs
                ? List.of() : leftFrom(pool, origin);
        if (!left.isEmpty() && left.stream().noneMatch(Lease::isSurelyLost) && !origin.collectedFor) {
            origin.collectedFor = true;
            NativeAgent.collectGarbage(); // it may show that they are abandoned, long before they are overdue
        }
        return left.stream().anyMatch(Lease::isSurelyLost);
    }

    /** Lets go of what has ended, and returns how many handles had been collected. */
    public static int forgetEnded() {
        LEFT.removeIf(lease -> !lease.origin.ledger.listening() || !lease.open());
        return BY_HANDLE.stream().mapToInt(map -> map.removeIf(handle -> false)).sum();
    }
}
