package com.basquin.boundary;

import java.util.List;

/** What one iteration cost. A null figure was not measured. The field names are those of the protocol. */
public final class Measurement {
    public long ns;
    public Long cpuNs;
    public Long bytes;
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
    /** Part of the work was done on threads whose CPU and allocation are not in the figures. */
    public boolean async;
    public Integer newProbes;
    /** Of the probes that it hit, the one that this campaign has hit least, and in how many iterations. */
    public int rareProbe;
    public int rareHits;
    public Hints hints;
    public Stacks.Thrown exception;
    /** Milliseconds by stack, for an iteration that took long or was profiled. */
    public List<Stacks.Weighted> samples;
    /** Bytes or counts by stack, as the profile asked. */
    public List<Stacks.Weighted> sites;
}
