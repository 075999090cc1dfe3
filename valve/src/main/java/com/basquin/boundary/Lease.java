package com.basquin.boundary;

import java.io.File;
import java.lang.ref.WeakReference;

/**
 * A connection, permit, lock, compressor or temporary file that a request took. Its handle is held weakly: once the
 * collector has that, nobody can give it back any more.
 */
public final class Lease extends Holding {
    private static final StackTraceElement[] NO_STACK = {};
    /** More than a pool that opens its own connections is likely to warm up with. */
    private static final int REQUESTS_FOR_A_PILE_WITHOUT_A_POOL = 33;

    /** "JDBC connection in shop.Orders.list", once the ledger has it. */
    public volatile String cause;

    /** These three are dropped when it is entered in the ledger. The first may be null. */
    Throwable taken;
    ClassLoader applicationLoader;
    boolean onHelper;

    int permits;
    File file;
    /** Another request has used it, so it is kept on purpose. */
    volatile boolean reused;
    /** Another request has gone without because of it. */
    volatile boolean starves;

    private final WeakReference<Object> handle;
    private final WeakReference<Object> pool;
    private final String name;
    private volatile boolean outlivedCollection;

    /** The pool is what runs dry if such leases are lost; null if there is none. */
    Lease(Origin origin, Resource resource, Object handle, Object pool) {
        super(origin, resource, NO_STACK);
        this.handle = new WeakReference<>(handle);
        this.pool = pool == null ? null : pool == handle ? this.handle : new WeakReference<>(pool);
        this.name = (pool == null || resource == Resource.LOCK ? handle : pool).getClass().getName();
    }

    @Override
    public String name() {
        return file == null ? name : file.getPath();
    }

    public boolean scarce() {
        return pool != null;
    }

    public boolean starves() {
        return starves;
    }

    public boolean reused() {
        return reused;
    }

    /** The loader of the application that took it, for as long as it is being entered. */
    public ClassLoader applicationLoader() {
        return applicationLoader;
    }

    boolean isFrom(Object source) {
        return pool != null && pool.refersTo(source);
    }

    /** A lock or a semaphore is its own handle, and one that is garbage holds nobody up. */
    private boolean isItsOwnPool() {
        return resource == Resource.LOCK || resource == Resource.PERMIT;
    }

    public boolean abandoned() {
        return !isItsOwnPool() && handle.refersTo(null);
    }

    /** A full collection has just ended. */
    public void noteCollection() {
        outlivedCollection = true;
    }

    @Override
    public boolean open() {
        return releasedNs == 0 && !reused && !(isItsOwnPool() && pool.refersTo(null))
                && (file == null || file.exists());
    }

    @Override
    public Standing standing(boolean overdue) {
        // A job that the request started is still running, and may release it when it ends.
        if (overdue && scarce() && resource != Resource.LOCK && !abandoned() && Work.helperOf(origin).isPresent()) {
            return Standing.FINE;
        }
        return switch (resource) {
            case LOCK -> outlivedCollection || starves ? Standing.LOST : Standing.TOO_EARLY;
            case PERMIT -> overdue && (outlivedCollection || starves) ? Standing.LOST : Standing.TOO_EARLY;
            case CONNECTION, HTTP_CONNECTION -> overdue || abandoned() ? Standing.LOST : Standing.TOO_EARLY;
            // A file can be deleted by its name.
            default -> abandoned() ? overdue || file == null ? Standing.LOST : Standing.TOO_EARLY
                    : outlivedCollection ? Standing.FINE : Standing.TOO_EARLY;
        };
    }

    @Override
    public int requestsForALeak() {
        return starves || resource == Resource.LOCK ? 1
                : abandoned() ? 2 : scarce() ? 3 : REQUESTS_FOR_A_PILE_WITHOUT_A_POOL;
    }

    /** Nobody is going to give it back, so there is no use in waiting for it. */
    boolean isSurelyLost() {
        return abandoned() || System.nanoTime() - atNs >= resource.graceNs;
    }
}
