package com.basquin.valve;

/**
 * What a request's token header allows.
 *
 * @param refusal the protocol's word for why it allows nothing, or null
 * @param run the one run that a proof is for, which is empty for a greeting; null for the token itself
 */
record Access(String refusal, String run) {
    static final Access EVERY_RUN = new Access(null, null);
    static final Access NO_TOKEN = new Access("no-token", null);
    static final Access NOT_CONFIGURED = new Access("token-not-configured", null);
    static final Access WRONG_TOKEN = new Access("wrong-token", null);
    static final Access STALE_PROOF = new Access("stale-proof", null);

    boolean granted() {
        return refusal == null;
    }

    boolean allowsRun(String id) {
        return granted() && (run == null || !run.isEmpty() && run.equals(id));
    }

    /** The id is null when the request has none. */
    boolean allowsRequest(String id) {
        return granted() && (run == null || id != null && allowsRun(Protocol.runOf(id)));
    }
}
