package com.basquin.trace;

import java.util.Locale;

/** How a site compares. It is kept in the low bits of the site's number. */
enum Operator {
    NUMBER, EQUAL, PREFIX, SUFFIX, PART, ONE_OF, PATTERN, KEY, LOOKUP, ROW;

    static final int BITS = 4;

    private static final Operator[] ALL = values();

    /** As the protocol has it. */
    final String wireName = name().toLowerCase(Locale.ROOT).replace('_', '-');

    static Operator of(int site) {
        return ALL[site & (1 << BITS) - 1];
    }

    int site(int hash) {
        return hash << BITS | ordinal();
    }
}
