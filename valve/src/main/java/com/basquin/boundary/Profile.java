package com.basquin.boundary;

import java.io.FileDescriptor;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The costly evidence that a replay asks for. */
public final class Profile {
    public enum Kind {
        /** Stacks sampled from the first millisecond. */
        TIME,
        /** Allocation sites of this request. */
        ALLOCATION,
        /** Allocation sites kept over many requests, for {@link #survivingAllocations}. */
        RETENTION,
        /** No sites, but many more samples of what survives. */
        SURVIVORS,
        /** Each query, call, wait and log entry, with its stack. TIME has it too. */
        TIMELINE,
        /** Where descriptors that stay open were opened. */
        DESCRIPTORS,
        /** Where class loaders were created. */
        LOADERS
    }

    private static final int MAX_OPENED = 256;

    final Kind kind;
    private final Map<Object, StackTraceElement[]> opened = new IdentityHashMap<>();

    public Profile(Kind kind) {
        this.kind = kind;
    }

    /** Null unless it asks for allocation sites, and they can be had. */
    Sampling sampling() {
        return !NativeAgent.canSampleAllocations() ? null
                : kind == Kind.ALLOCATION ? Sampling.OF_SITES
                : kind == Kind.RETENTION ? Sampling.OF_GROWING_SITES : null;
    }

    void begin() {
        if (kind == Kind.ALLOCATION && NativeAgent.canSampleAllocations()) {
            NativeAgent.drainAllocations(true); // what an earlier request's tasks have added since
            NativeAgent.collectGarbage(); // sampling begins with the thread's next allocation buffer
        }
    }

    void opened(Object resource) {
        boolean wanted = resource instanceof FileDescriptor ? kind == Kind.DESCRIPTORS : kind == Kind.LOADERS;
        if (wanted && opened.size() < MAX_OPENED) {
            opened.putIfAbsent(resource, new Throwable().getStackTrace());
        }
    }

    Map<List<StackTraceElement>, Long> sites() {
        if (kind == Kind.ALLOCATION) {
            return drainAllocations(false);
        }
        StackCounts sites = new StackCounts();
        opened.forEach((resource, stack) -> {
            if (!(resource instanceof FileDescriptor descriptor) || descriptor.valid()) {
                sites.add(stack, 1);
            }
        });
        return sites.snapshot();
    }

    /** Bytes by site of what RETENTION requests allocated and a collection since then has left alive. */
    public static Map<List<StackTraceElement>, Long> survivingAllocations() {
        return drainAllocations(true);
    }

    private static Map<List<StackTraceElement>, Long> drainAllocations(boolean survivorsOnly) {
        Map<List<StackTraceElement>, Long> sites = new HashMap<>();
        if (NativeAgent.canSampleAllocations()) {
            for (String site : NativeAgent.drainAllocations(survivorsOnly).split("\n\n")) {
                if (!site.isEmpty()) {
                    List<StackTraceElement> stack = site.lines().skip(1).map(line -> line.split("\t"))
                            .map(f -> new StackTraceElement(f[0], f[1], f[2], Integer.parseInt(f[3]))).toList();
                    sites.merge(stack, Long.parseLong(site.lines().findFirst().orElseThrow()), Long::sum);
                }
            }
        }
        return sites;
    }
}
