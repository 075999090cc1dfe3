package com.basquin.below;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Leases;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Provenance;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Work;
import com.basquin.weave.Weaver;
import java.util.List;
import java.util.stream.Stream;

/** Installs the hooks that see below a request: its queries, calls, waits, logging, resources and queues. */
public final class Below {
    /** Why they are not in place, or null when they are. */
    public static final String UNAVAILABLE = install();

    private Below() { }

    private static String install() {
        if (Provenance.UNAVAILABLE != null) {
            return Provenance.UNAVAILABLE;
        }
        try {
            rehearse();
            Weaver.install(Stream.of(Queries.hooks(), Pools.hooks(), Resources.hooks(), Calls.hooks(), Waits.hooks(),
                    Logging.hooks(), Queues.hooks()).flatMap(List::stream).toList());
            return null;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
            return "its hooks could not be installed: " + failure;
        }
    }

    /** A class is read with an Inflater and under locks, so what their hooks need must not wait until then to load. */
    private static void rehearse() throws ClassNotFoundException {
        Work work = Work.current();
        Object handle = new Object();
        Leases.take(work, Resource.INFLATER, handle, null);
        Leases.use(new Origin("", -1, holding -> { }), Resource.INFLATER, handle);
        Leases.giveBack(Resource.INFLATER, handle);
        new Activity(false).record(work, Activity.Type.WAIT, "", 0, 0, 0);
        Class.forName("com.basquin.boundary.Lease");
        Class.forName("com.basquin.boundary.Agent");
    }
}
