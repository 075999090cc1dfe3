package com.basquin.boundary;

import java.util.List;

/** What one iteration cost. A null figure was not measured. The field names are those of the protocol. */
public final class Measurement {
    public long ns;
    public Long cpuNs;
    public Long bytes;
    public Long statements;
    /** Those that it read. */
    public Long rows;
    public Long sqlNs;
    /** Outbound ones, with the bytes that went both ways. */
    public Long calls;
    public Long callBytes;
    public Long callNs;
    /** For locks and pools. */
    public Long waitNs;
    /** The bytes of its log's messages and stack traces. */
    public Long logged;
    public long logLines;
    public long traces;
    public long traceBytes;
    /** Connections, permits, locks and the like that it still held at its end. */
    public int held;
    /** Items that it added to queues without a bound. */
    public int queued;
    public String drainedBy;
    /** In the order of their first run. They are left out when they would tell the driver nothing. */
    public List<Activity.Operation> operations;
    public Activity.Timeline timeline;
    public long gcMs;
    /** How long it waited for cores that other processes had. */
    public long starvedMs;
    /** Classes that the JVM loaded meanwhile, which tells warm-up. */
    public long classes;
    /** Threads that it started and that are still alive. */
    public int threads;
    /** Executors and Timers that it created and has not shut down. */
    public int executors;
    /** Tasks that it handed to other threads. */
    public int tasks;
    /** Files and sockets that it opened, closed again or not. Counted only with the JDK hooks. */
    public int opened;
    /** It went on after its thread had left. Without the JDK hooks, that work's CPU and allocation are missing. */
    public boolean async;
    public Integer newProbes;
    /** Of the probes that it hit, the one that this campaign has hit least, and in how many iterations. */
    public int rareProbe;
    public int rareHits;
    /** Its steps, if they were counted. */
    public Long rounds;
    public Hints hints;
    public Stacks.Thrown exception;
    /** Milliseconds by stack, for an iteration that took long or was profiled. */
    public List<Stacks.Weighted> samples;
    /** Bytes or counts by stack, as the profile asked. */
    public List<Stacks.Weighted> sites;
}
