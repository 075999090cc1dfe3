package com.basquin.trace;

import com.basquin.boundary.Jvm;
import com.basquin.coverage.OwnClasses;
import com.basquin.weave.Overlay;
import com.basquin.weave.Weaver;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The patch of one campaign that traces. Laying or lifting it has the JVM compile the application again, so it stays
 * for a while after the campaign, for the next one to take over.
 */
public final class Taps {
    private static final long LINGER_SECONDS = 60;

    private static Taps idle;

    private final List<String> patterns;
    private final Overlay overlay;
    private Thread lifter;

    private Taps(List<String> patterns) {
        this.patterns = patterns;
        this.overlay = Tracing.lay(new OwnClasses(patterns));
    }

    /** It needs the native agent. */
    public static synchronized Taps take(List<String> patterns) {
        if (idle == null || !idle.patterns.equals(patterns)) {
            liftIdle();
            return new Taps(patterns);
        }
        return wake();
    }

    public void giveBack() {
        synchronized (Taps.class) {
            liftIdle();
            idle = this;
            lifter = Jvm.startOwnThread("basquin-unpatch", Taps::liftLater);
        }
    }

    public static synchronized void liftIdle() {
        if (idle != null) {
            Weaver.lift(wake().overlay);
        }
    }

    private static Taps wake() {
        Taps taps = idle;
        idle = null;
        if (taps.lifter != Thread.currentThread()) {
            taps.lifter.interrupt();
        }
        return taps;
    }

    private static void liftLater() {
        try {
            TimeUnit.SECONDS.sleep(LINGER_SECONDS);
        } catch (InterruptedException takenOver) {
            return;
        }
        synchronized (Taps.class) {
            if (idle != null && idle.lifter == Thread.currentThread()) {
                liftIdle();
            }
        }
    }
}
