package com.basquin.trace;

import com.basquin.boundary.Measurement;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import java.util.regex.Pattern;

/** What is noted of one request, on its own thread. It ends by itself before it would slow the request much. */
public abstract class Trace {
    Thread thread;

    private long eventsLeft;
    private boolean busy;

    Trace(long mostEvents) {
        eventsLeft = mostEvents;
    }

    /** On the request's thread. */
    public void begin() {
        thread = Thread.currentThread();
        Tracing.follow(this);
    }

    public void end() {
        Tracing.leave(this);
    }

    public abstract void addTo(Measurement cost, Stacks stacks);

    /** The operands are a place's name, or an array of two. */
    abstract void note(Object operands, int site);

    /** Returns the text that the matcher is to read. */
    abstract CharSequence matching(Pattern pattern, CharSequence text);

    final void hear(Object operands, int site) {
        if (busy || eventsLeft < 0 || thread != Thread.currentThread()) {
            return;
        }
        if (eventsLeft-- == 0) {
            end();
            return;
        }
        busy = true;
        try {
            note(operands, site);
        } catch (RuntimeException | VirtualMachineError lost) {
            end(); // the application goes on as if it were not traced
        } finally {
            busy = false;
        }
    }

    /** What the action allocates is not the request's. */
    static void offTheBooks(Runnable action) {
        Work.current().offTheBooks(action);
    }
}
