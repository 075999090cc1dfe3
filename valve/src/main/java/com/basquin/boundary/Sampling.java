package com.basquin.boundary;

/** How a request's allocations are sampled: under which group and number, and one in how many bytes. */
public record Sampling(int group, int request, int intervalBytes) {
    /** Fine enough to see 50 bytes a request within some fifty requests. */
    public static final int CLOSE_BYTES = 256;

    /** The agent knows these two groups: it takes their stacks, in the second only for the classes that grow. */
    static final Sampling OF_SITES = new Sampling(-1, 0, 16 * 1024);
    static final Sampling OF_GROWING_SITES = new Sampling(-2, 0, CLOSE_BYTES);
}
