package com.basquin.trace;

import com.basquin.boundary.NativeAgent;
import com.basquin.boundary.Work;
import com.basquin.coverage.OwnClasses;
import com.basquin.weave.BootCopy;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import com.basquin.weave.Overlay;
import com.basquin.weave.Weaver;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows what one request compares, or how often it loops, in classes that are patched while campaigns need it. */
public final class Tracing {
    static final String TAP = "java/lang/BasquinTap";

    private static final VarHandle THREAD;
    private static final VarHandle MATCHED_TEXT;

    private static volatile Trace current;

    static {
        try {
            Class<?> tap = BootCopy.define(Tap.class, TAP);
            tap.getField("sink").set(null, (ObjIntConsumer<Object>) Tracing::hear);
            THREAD = MethodHandles.publicLookup().findStaticVarHandle(tap, "thread", Thread.class);
            NativeAgent.export(Pattern.class.getModule(), Pattern.class.getPackageName(), Tap.class.getModule(), true);
            MATCHED_TEXT = MethodHandles.privateLookupIn(Matcher.class, MethodHandles.lookup())
                    .findVarHandle(Matcher.class, "text", CharSequence.class);
            Weaver.install(List.of(Methods.of(Matcher.class.getName(), "reset()")
                    .onEntry(Hook.Operand.THIS, Hook.Operand.NOTHING, Tracing::matching)));
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    private Tracing() { }

    /** Patches the classes until the overlay is lifted. It needs the native agent. */
    static Overlay lay(OwnClasses classes) {
        // What patching needs must be loaded before a class that is loading has to wait for it.
        TapPatch.patch(BootCopy.classFileOf(Trace.class));
        Overlay overlay = new Overlay(classes.patterns(), classes, TapPatch::patch);
        Weaver.lay(overlay);
        return overlay;
    }

    static void follow(Trace trace) {
        current = trace;
        THREAD.set(trace.thread);
    }

    static void leave(Trace trace) {
        if (current == trace) {
            current = null;
            THREAD.set((Thread) null);
        }
    }

    private static void hear(Object operands, int site) {
        Trace trace = current;
        if (trace != null) {
            trace.hear(operands, site);
        }
    }

    /** Every matcher is reset when it is made and when it gets another text, in libraries too. */
    private static void matching(Object matcher, Object unused) {
        Trace trace = current;
        if (trace != null && trace.thread == Thread.currentThread() && !Work.current().isOffTheBooks()) {
            CharSequence text = (CharSequence) MATCHED_TEXT.get((Matcher) matcher);
            MATCHED_TEXT.set((Matcher) matcher, trace.matching(((Matcher) matcher).pattern(), text));
        }
    }
}
