package com.basquin.race;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Ledger;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import com.basquin.coverage.OwnClasses;
import com.basquin.watch.Holders;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import com.basquin.weave.Overlay;
import com.basquin.weave.Weaver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Watches the calls that some classes make on objects that are not thread-safe, and sets traps at the shared ones. */
public final class RaceHunt {
    private static final int MAX_RACES = 64;
    private static final int MAX_SUSPECTS = 512;
    private static final long MAX_HELD_MS_OF_A_REQUEST = 3 * CallSite.LONGEST_HOLD_MS;

    private final Ledger campaign;
    private final Stacks stacks;
    private final Options options;
    private final OwnClasses watched;
    private final Overlay overlay;
    private final Map<Object, CallSite> sites = new ConcurrentHashMap<>();

    /** Those that hold a request, and those that have proved a race. Every watched call reads it. */
    private volatile Trap[] traps = {};
    private volatile int focus = -1;
    private volatile boolean wasRead;
    private volatile boolean wasWritten;

    /** What a driver sends to begin. */
    public static final class Options {
        /** Libraries whose calls are watched too. */
        public List<String> packages = List.of();
        /** How many requests may be held at once. */
        public int holds = 1;
        /** If it is not 0, the hooks come out after this long, and the report waits to be fetched. */
        public long forMs;
        /** For a replay: this method's writes to this class are always held, whether they look shared or not. */
        public String method;
        public String type;
    }

    public record Party(int route, String requestId, String thread, String site, String call, boolean writes,
                        List<String> stack) { }

    /** The field and the path are null until the hunt ends, and where they cannot be found. */
    public record Race(String type, String field, String path, Party held, Party other) { }

    public record Suspect(String site, int route, String requestId, boolean held, boolean open) { }

    public record Report(List<Race> races, List<Suspect> suspects, int classes, int unwoven, boolean onlyRead) { }

    public RaceHunt(Ledger campaign, Stacks stacks, List<String> ownPatterns, Options options) {
        this.campaign = campaign;
        this.stacks = stacks;
        this.options = options;
        Stream<String> asked = Stream.concat(options.packages.stream(),
                Stream.ofNullable(options.method).map(method -> method.substring(0, method.lastIndexOf('.'))));
        watched = new OwnClasses(Stream.concat(ownPatterns.stream(),
                asked.flatMap(name -> OwnClasses.patternsOf(name).stream())).toList());
        Methods calls = Methods.of("", Unsafety.methodNames());
        overlay = new Overlay(watched.patterns(), watched,
                List.of(calls.beforeCall(Hook.Operand.CALL, this::calling), calls.afterCall(this::called)));
    }

    /** False while another campaign is hunting in this JVM. */
    public boolean begin() {
        boolean begun = Weaver.lay(overlay);
        if (begun && options.forMs > 0) {
            Jvm.startOwnThread("basquin-races", this::endInTime);
        }
        return begun;
    }

    private void endInTime() {
        try {
            Thread.sleep(options.forMs);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        end();
    }

    /** Takes the hooks out again. */
    public void end() {
        Weaver.lift(overlay);
    }

    /** Its requests are held for longer, while the driver sends it from several users. */
    public void focusOn(int route) {
        focus = route;
    }

    private void calling(Object receiver, Object call) {
        CallSite site = sites.get(call);
        if (site == null) {
            site = sites.computeIfAbsent(call, text -> new CallSite((String) text));
        }
        try {
            Object object = Unsafety.objectBehind(receiver, site.called, site.inherited);
            Unsafety.Access access = object == null ? Unsafety.Access.NONE : Unsafety.accessOf(object, site.called);
            if (access != Unsafety.Access.NONE) {
                touching(site, receiver, object, access == Unsafety.Access.WRITE);
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private void touching(CallSite site, Object receiver, Object object, boolean writes) {
        Trap trap = trapOn(object);
        boolean replayed = site.method.equals(options.method) && Unsafety.nameOf(receiver, object).equals(options.type);
        if (trap == null && !writes && !replayed) {
            return;
        }
        Work work = Work.current();
        Origin origin = work.origin;
        Origin ours = origin != null && origin.ledger == campaign ? origin : null;
        if (replayed) {
            wasRead = true;
            wasWritten |= writes;
        }
        if (trap == null && writes && ours != null && work.inRequest
                && (replayed || site.isShared(object, ours))) {
            boolean inFocus = ours.route == focus;
            if (ours.heldMs < MAX_HELD_MS_OF_A_REQUEST && (replayed || site.hasHoldsLeft(inFocus))) {
                trap = hold(work, new Trap(object, Unsafety.nameOf(receiver, object),
                        Trap.Visitor.here(site, true, ours)), inFocus, replayed);
            }
        }
        if (trap != null) {
            trap.arrive(work, site, writes, ours);
            site.caught |= trap.proof() != null;
        }
    }

    private Trap trapOn(Object object) {
        for (Trap trap : traps) {
            if (trap.object == object) {
                return trap;
            }
        }
        return null;
    }

    /** Returns the trap that another thread has just set on the same object, if any. */
    private Trap hold(Work work, Trap trap, boolean inFocus, boolean replayed) {
        CallSite site = trap.held.site();
        long ms;
        synchronized (this) {
            Trap earlier = trapOn(trap.object);
            long holding = Arrays.stream(traps).filter(each -> each.proof() == null).count();
            ms = earlier != null || holding >= options.holds || traps.length >= MAX_RACES ? 0
                    : replayed ? CallSite.LONGEST_HOLD_MS : site.takeHoldMs(inFocus);
            if (ms == 0) {
                return earlier;
            }
            traps = Stream.concat(Arrays.stream(traps), Stream.of(trap)).toArray(Trap[]::new);
        }
        trap.held.origin().heldMs += ms;
        if (trap.hold(work, ms)) {
            site.caught = true;
        } else {
            synchronized (this) {
                traps = Arrays.stream(traps).filter(each -> each != trap).toArray(Trap[]::new);
            }
        }
        return null;
    }

    private void called(Object unused, Object call) {
        for (Trap trap : traps) {
            trap.leave(call);
        }
    }

    /** To find the fields, it walks the heap, which stops the JVM. */
    public Report report(boolean withFields) {
        List<Trap> proved = Arrays.stream(traps).filter(trap -> trap.proof() != null).toList();
        List<Holders.Place> places = withFields && !proved.isEmpty()
                ? Holders.placesOf(proved.stream().map(trap -> trap.object).toArray()) : List.of();
        List<Race> races = new ArrayList<>();
        for (Trap trap : proved) {
            Holders.Place place = places.isEmpty() ? null : places.get(races.size());
            races.add(new Race(trap.type, place != null && watched.test(place.owner()) ? place.field() : null,
                    place == null ? null : place.path(), partyOf(trap.held), partyOf(trap.proof())));
        }
        List<Suspect> suspects = sites.values().stream().filter(site -> site.sharer != null && !site.caught)
                .limit(MAX_SUSPECTS).map(site -> suspectOf(site, site.sharer)).toList();
        return new Report(races, suspects, overlay.woven(), overlay.unwoven(), wasRead && !wasWritten);
    }

    private static Suspect suspectOf(CallSite site, Origin sharer) {
        return new Suspect(site.text, sharer.route, sharer.requestId, site.wasHeld(), site.hasHoldsLeft(true));
    }

    private Party partyOf(Trap.Visitor visitor) {
        Origin origin = visitor.origin();
        return new Party(origin == null ? -1 : origin.route, origin == null ? null : origin.requestId, visitor.thread(),
                visitor.site().method, visitor.site().called, visitor.writes(),
                stacks.describe(visitor.stack()));
    }
}
