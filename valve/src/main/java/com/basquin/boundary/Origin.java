package com.basquin.boundary;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The request that a thread, a task or a resource goes back to. */
public final class Origin {
    public final String requestId;
    /** The driver's number for the route, or -1. */
    public final int route;
    public final Ledger ledger;

    /** Either may stay null. They are set before the request begins. */
    public Sampling sampling;
    public Backlogs backlogs;

    /** Null unless an HTTP request is under way; an origin outlives it, and must not keep its exceptions. */
    public volatile SeenExceptions exceptions;
    /** Null unless it is being measured. */
    public volatile Activity activity;
    /** The cause of the leak that left a pool or a lock with nothing for this request; else null. */
    public volatile String drainedBy;
    /** How long the hunt for races may have held it so far. Only its own thread uses this. */
    public long heldMs;

    final AtomicInteger tasksHanded = new AtomicInteger();
    volatile boolean createdExecutor;
    volatile Helpers helpers;
    /** A collection has been forced to see whether it waits in vain. */
    volatile boolean collectedFor;
    int leasesTaken;
    int queued;
    /** What it holds until it is answered. Both are guarded by this object. */
    List<Lease> leases;
    boolean answered;

    public Origin(String requestId, int route, Ledger ledger) {
        this.requestId = requestId;
        this.route = route;
        this.ledger = ledger;
    }
}
