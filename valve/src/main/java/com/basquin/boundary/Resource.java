package com.basquin.boundary;

import java.util.concurrent.TimeUnit;

/** What a request can take and not give back. The grace is how long another thread may take to do so for it. */
public enum Resource {
    THREAD("thread-leak", "thread", 3),
    EXECUTOR("executor-leak", "executor", 3),
    CONNECTION("resource-leak", "JDBC connection", 8),
    HTTP_CONNECTION("resource-leak", "HTTP connection", 8),
    PERMIT("resource-leak", "semaphore permit", 8),
    LOCK("resource-leak", "lock", 0),
    DEFLATER("resource-leak", "Deflater", 0),
    INFLATER("resource-leak", "Inflater", 0),
    TEMPORARY_FILE("resource-leak", "temporary file", 8);

    public final String kind;
    public final String noun;
    public final long graceNs;

    Resource(String kind, String noun, int graceSeconds) {
        this.kind = kind;
        this.noun = noun;
        this.graceNs = TimeUnit.SECONDS.toNanos(graceSeconds);
    }
}
