package com.basquin.load;

import com.basquin.boundary.Jvm;
import com.basquin.boundary.Ledger;
import com.basquin.boundary.Stacks;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Looks at where one campaign's requests wait and run. The Flight Recorder tells of a wait only once it has ended, and
 * has neither the holder's stack nor the request.
 */
public final class LoadSampler {
    private static final long PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(25);
    private static final long LONGEST_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(500);
    /** It may use this part of one core, once it has had enough looks for a verdict. */
    private static final int PART_OF_A_CORE = 80;
    private static final int FREE_LOOKS = 80;

    private final Ledger campaign;
    private final Stacks stacks;
    private Thread thread;
    private LoadProfile profile;
    private long poolLooks;
    private long poolUsers;
    private long poolWaiters;
    private boolean sawPool;

    /** The requests that had something of a pool and those that waited for it, on average since the last reading. */
    public record PoolUse(double users, double waiters) { }

    public LoadSampler(Ledger campaign, Stacks stacks) {
        this.campaign = campaign;
        this.stacks = stacks;
    }

    /** Begins a profile after the delay, for a server of that many workers. */
    public synchronized void start(long delayMs, int workers) {
        stop();
        thread = Jvm.startOwnThread("basquin-load", () -> {
            try {
                Thread.sleep(delayMs);
                run(new LoadProfile(stacks, workers));
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException | OutOfMemoryError failure) {
                Logger.getLogger("basquin").log(Level.WARNING, "The load is no longer sampled", failure);
                discard();
            }
        });
    }

    /** Ends the profile and forgets it. Null if none has begun. */
    public synchronized LoadProfile.Report stop() {
        if (thread != null) {
            thread.interrupt();
            thread = null;
        }
        LoadProfile.Report report = profile == null ? null : profile.report();
        profile = null;
        return report;
    }

    private synchronized void discard() {
        profile = thread == Thread.currentThread() ? null : profile;
    }

    /** Null until a request has used a pool. */
    public synchronized PoolUse takePoolUse() {
        PoolUse use = !sawPool || poolLooks == 0 ? null
                : new PoolUse((double) poolUsers / poolLooks, (double) poolWaiters / poolLooks);
        poolLooks = 0;
        poolUsers = 0;
        poolWaiters = 0;
        return use;
    }

    private void run(LoadProfile current) {
        long startNs = System.nanoTime();
        long lookedMs = startNs / 1_000_000;
        long stackedMs = lookedMs;
        long freeCpuNs = 0;
        for (long look = 0; true; look++) {
            boolean withStacks = look % 2 == 0;
            synchronized (this) {
                if (thread != Thread.currentThread()) {
                    return;
                }
                profile = current;
                long nowMs = System.nanoTime() / 1_000_000;
                Snapshot now = new Snapshot(campaign);
                current.add(now, nowMs - lookedMs);
                countPools(now);
                if (withStacks && !now.requests.isEmpty()) {
                    current.addStacks(now, nowMs - stackedMs);
                }
                lookedMs = nowMs;
                stackedMs = withStacks ? nowMs : stackedMs;
            }
            long cpuNs = Jvm.THREADS.getCurrentThreadCpuTime();
            freeCpuNs = look < FREE_LOOKS ? cpuNs : freeCpuNs;
            long owedNs = PART_OF_A_CORE * (cpuNs - freeCpuNs) - (System.nanoTime() - startNs);
            long restNs = Math.min(LONGEST_PERIOD_NS, Math.max(PERIOD_NS, owedNs));
            // An even beat could keep step with the application's own.
            LockSupport.parkNanos(restNs / 2 + ThreadLocalRandom.current().nextLong(restNs));
        }
    }

    private void countPools(Snapshot now) {
        poolLooks++;
        poolUsers += now.poolUsers();
        poolWaiters += now.poolWaiters();
        sawPool |= poolUsers + poolWaiters > 0;
    }
}
