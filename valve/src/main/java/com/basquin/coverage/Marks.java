package com.basquin.coverage;

/** What each method of a covered class calls first. It is a template, of which the boot loader gets a copy. */
public final class Marks {
    public static final int MOST_CLASSES = 1 << 18;
    public static final int GROUP_SIZE = 128;
    public static final boolean[] CLASSES = new boolean[MOST_CLASSES];
    /** Whether any class of a group is marked, so that a reader passes over the others. */
    public static final boolean[] GROUPS = new boolean[MOST_CLASSES / GROUP_SIZE];

    private Marks() { }

    /** It writes only what changes, or the cores would fight over these few lines of memory. */
    public static void mark(int number) {
        if (!CLASSES[number]) {
            CLASSES[number] = true;
        }
        if (!GROUPS[number / GROUP_SIZE]) {
            GROUPS[number / GROUP_SIZE] = true;
        }
    }
}
