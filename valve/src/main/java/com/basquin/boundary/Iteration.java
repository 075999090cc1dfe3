package com.basquin.boundary;

import java.io.FileDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One measured request. An asynchronous one enters and leaves several threads before it ends. */
public final class Iteration {
    private static final int MAX_BIRTHS = 1024;
    private static final int MAX_RANKED_STACKS = 48;

    public final Origin origin;
    public final StackCounts samples = new StackCounts();

    /** Set it before the iteration begins to have what the request reads noted there. */
    public Hints hints;
    /** Likewise, to have other threads' wait for a core counted. That takes a millisecond before the clock starts. */
    public boolean watchesSleepers;

    final Profile profile;
    final long leaseNs;
    volatile long startNs;
    /** The thread that is running it; null between the dispatches of an asynchronous request. */
    volatile Thread thread;
    long ownBytes;

    private final List<Birth> births = new ArrayList<>();
    private final Helpers helpers = new Helpers();
    private volatile boolean sampled;
    private boolean countersValid = true;
    private boolean async;
    private int opened;
    private long bytes;
    private long cpuNs;
    private long endNs;
    private long starvedNs;
    private long gcMsBefore;
    private long classesBefore;
    private PlainBirths plainBirths;

    /** After the lease, a waiting iteration stops waiting for this one. The profile may be null. */
    public Iteration(Origin origin, long leaseMs, Profile profile) {
        this.origin = origin;
        this.leaseNs = TimeUnit.MILLISECONDS.toNanos(leaseMs);
        this.profile = profile;
        if (profile != null && profile.sampling() != null) {
            origin.sampling = profile.sampling();
        }
    }

    public Thread thread() {
        return thread;
    }

    /** How long ago it began. */
    public long ageNs() {
        return startNs == 0 ? 0 : System.nanoTime() - startNs;
    }

    public void enter() {
        Work work = Work.current();
        if (startNs == 0 && !VirtualThreads.isVirtual(Thread.currentThread())) {
            if (watchesSleepers) {
                work.starvation.watchSleepers();
            }
            work.starvation.beforeRequest();
        }
        if (startNs == 0 && profile != null) {
            profile.begin();
        }
        origin.helpers = helpers;
        work.enterRequest(origin);
        work.iteration = this;
        thread = Thread.currentThread();
        plainBirths = PlainBirths.watchCurrentThread();
        if (startNs == 0) {
            gcMsBefore = Jvm.gcPauseMs();
            classesBefore = Jvm.CLASSES.getTotalLoadedClassCount();
            startNs = System.nanoTime();
        }
        long cpuBefore = Jvm.THREADS.getCurrentThreadCpuTime();
        long bytesBefore = Jvm.THREADS.getCurrentThreadAllocatedBytes();
        countersValid &= cpuBefore >= 0 && bytesBefore >= 0;
        cpuNs -= cpuBefore;
        bytes -= bytesBefore;
    }

    public void leave() {
        bytes += Jvm.THREADS.getCurrentThreadAllocatedBytes();
        cpuNs += Jvm.THREADS.getCurrentThreadCpuTime();
        endNs = System.nanoTime();
        thread = null;
        Work.current().leaveRequest();
        starvedNs = async || !countersValid ? 0 : Work.current().starvation.starvedNs(endNs - startNs);
        if (plainBirths != null) {
            for (Birth birth : plainBirths.stop(origin)) {
                born(birth);
                origin.ledger.enter(birth);
            }
        }
    }

    /** The request goes on after its thread has left; the clock runs until it is measured. */
    public void continueAsynchronously() {
        async = true;
    }

    void born(Birth birth) {
        if (births.size() < MAX_BIRTHS) {
            births.add(birth);
        }
    }

    /** A descriptor or a class loader. */
    void opened(Object resource) {
        opened += resource instanceof FileDescriptor ? 1 : 0;
        if (profile != null) {
            profile.opened(resource);
        }
    }

    void sample(StackTraceElement[] stack, long ms) {
        samples.add(stack, ms);
        sampled = true;
    }

    public Measurement measure(Stacks stacks, Throwable thrown) {
        Measurement result = new Measurement();
        result.ns = (async ? System.nanoTime() : endNs) - startNs;
        result.gcMs = Jvm.gcPauseMs() - gcMsBefore;
        result.classes = Jvm.CLASSES.getTotalLoadedClassCount() - classesBefore;
        result.starvedMs = starvedNs / 1_000_000;
        result.async = async;
        result.opened = opened;
        result.tasks = origin.tasksHanded.get();
        if (countersValid) {
            result.cpuNs = cpuNs;
            result.bytes = bytes - ownBytes;
            helpers.addTo(result);
        }
        origin.helpers = null;
        result.queued = origin.queued;
        result.drainedBy = origin.drainedBy;
        Activity activity = origin.activity;
        if (activity != null) {
            origin.activity = null;
            activity.addTo(result, stacks, startNs);
        }
        for (Birth birth : births) {
            if (birth.open()) {
                result.executors += birth.resource == Resource.EXECUTOR ? 1 : 0;
                result.threads += birth.thread() != null ? 1 : 0;
            }
        }
        if (thrown != null) {
            result.exception = stacks.describe(thrown);
        }
        if (sampled) {
            result.samples = stacks.rank(samples.snapshot(), MAX_RANKED_STACKS);
        }
        if (profile != null) {
            result.sites = stacks.rank(profile.sites(), MAX_RANKED_STACKS);
        }
        return result;
    }
}
