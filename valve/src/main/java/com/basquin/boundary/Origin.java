package com.basquin.boundary;

import java.util.concurrent.atomic.AtomicInteger;

/** The request that a thread, an executor or a task goes back to. */
public final class Origin {
    public final String requestId;
    /** The driver's number for the route, or -1. */
    public final int route;
    /** Hears of every thread and executor that this request brings about. */
    public final BirthListener listener;

    /** Null unless an HTTP request is under way; an origin outlives it, and must not keep its exceptions. */
    public volatile SeenExceptions exceptions;

    final AtomicInteger tasksHanded = new AtomicInteger();
    volatile boolean createdExecutor;

    public Origin(String requestId, int route, BirthListener listener) {
        this.requestId = requestId;
        this.route = route;
        this.listener = listener;
    }
}
