package com.basquin.boundary;

/** One thread's outermost call of some sort. Pools and proxies wrap the real object, and only that call counts. */
public final class Outermost {
    /** What the hooks of this sort need to remember until the call returns. */
    public Object detail;
    public Object sort;
    public long startNs;

    private Object subject;
    private int depth;
    private int countedDepth;

    /** For every woven method. A null subject is one that does not count. Returns whether this is the outermost. */
    public boolean enter(Object called) {
        depth++;
        if (subject != null || called == null) {
            return false;
        }
        subject = called;
        countedDepth = depth;
        return true;
    }

    /** The call has begun to wait. Reading the clock for each would cost more than most of them take. */
    public void startClock() {
        if (subject != null && startNs == 0) {
            startNs = System.nanoTime();
        }
    }

    /** The outermost call has turned out to be this one's. */
    public void passOnTo(Object inner) {
        subject = inner;
    }

    /** Returns the subject when it is the outermost call that has ended, else null. */
    public Object leave() {
        Object ended = depth == countedDepth ? subject : null;
        depth = Math.max(0, depth - 1);
        if (ended != null) {
            subject = null;
        }
        return ended;
    }

    /** Null between calls. Another thread may ask about one that has long been waiting. */
    public Object subject() {
        return subject;
    }

    void reset() {
        subject = null;
        detail = null;
        depth = 0;
    }
}
