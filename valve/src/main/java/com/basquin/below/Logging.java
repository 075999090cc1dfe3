package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.LAST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Stacks;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.io.FileDescriptor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/**
 * What a request logs, taken where an appender accepts it, since an asynchronous one writes on another thread. It is
 * the messages and stack traces, without the layout's prefix, and once however many appenders there are.
 */
final class Logging {
    private static final int BRIEF_CHARS = 120;
    /** A tab, "at ", the brackets, a line number and the line's end. */
    private static final int CHARS_AROUND_A_FRAME = 12;

    /** The getters that lead from a library's event to its message, and to its exception. */
    private record Library(List<String> appenders, String method, List<String> message, List<String> thrown) { }

    private static final List<Library> LIBRARIES = List.of(
            new Library(List.of("ch.qos.logback.core.OutputStreamAppender", "ch.qos.logback.core.AsyncAppenderBase"),
                    "append", List.of("getFormattedMessage"), List.of("getThrowableProxy", "getThrowable")),
            new Library(List.of("org.apache.logging.log4j.core.config.AppenderControl"), "tryCallAppender",
                    List.of("getMessage", "getFormattedMessage"), List.of("getThrown")),
            new Library(List.of("org.apache.log4j.WriterAppender", "org.apache.log4j.AsyncAppender"), "append",
                    List.of("getRenderedMessage"), List.of("getThrowableInformation", "getThrowable")),
            new Library(List.of("java.util.logging.StreamHandler", "java.util.logging.ConsoleHandler",
                    "org.apache.juli.FileHandler", "org.apache.juli.AsyncFileHandler"), "publish",
                    List.of("getMessage"), List.of("getThrown")));

    private static final ClassValue<Map<String, Method>> GETTERS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            Map<String, Method> getters = new HashMap<>();
            for (Method method : type.getMethods()) {
                if (method.getParameterCount() == 0 && method.getName().startsWith("get")
                        && method.trySetAccessible()) {
                    getters.put(method.getName(), method);
                }
            }
            return getters;
        }
    };

    private Logging() { }

    static List<Hook> hooks() {
        Hook.Listener ended = (outcome, unused) -> Work.current().logging.leave();
        List<Hook> hooks = new ArrayList<>();
        for (Library library : LIBRARIES) {
            for (String appender : library.appenders()) {
                hooks.addAll(Methods.of(appender, library.method()).around(THIS, FIRST_ARGUMENT,
                        (subject, event) -> appending(library, subject, event), ended));
            }
        }
        hooks.addAll(Methods.of("java.lang.Throwable", "printStackTrace(Ljava/io/PrintStream;")
                .around(THIS, FIRST_ARGUMENT, Logging::printingTrace, ended));
        hooks.add(Methods.of("java.io.FileOutputStream", "write([B")
                .onEntry(Hook.Operand.field("fd"), LAST_ARGUMENT, Logging::writing));
        return hooks;
    }

    private static void appending(Library library, Object appender, Object event) {
        Work work = Work.current();
        Activity activity = work.activity();
        if (!work.logging.enter(activity == null ? null : appender)
                || appender instanceof Handler handler && !handler.isLoggable((LogRecord) event)) {
            return;
        }
        Work.Handoff handoff = work.handoff;
        if (handoff != null && event != null && handoff.task().equals(event.getClass().getName())) {
            return; // an asynchronous appender's thread, writing what was counted when it was queued
        }
        // Log4j reuses its event, so the same one at the same appender is a new entry.
        if (work.bindings(activity).get(event) instanceof Object[] first && first[0] != appender) {
            return;
        }
        work.bindings(activity).bind(event, new Object[] {appender});
        work.offTheBooks(() -> {
            Object message = follow(event, library.message());
            Throwable thrown = follow(event, library.thrown()) instanceof Throwable known ? known : null;
            if (message != null || thrown != null) { // an access log's event has neither
                record(work, activity, Objects.toString(message, ""), thrown);
            }
        });
    }

    private static Object follow(Object start, List<String> getters) {
        Object value = start;
        for (String name : getters) {
            Method getter = value == null ? null : GETTERS.get(value.getClass()).get(name);
            try {
                value = getter == null ? null : getter.invoke(value);
            } catch (ReflectiveOperationException failed) {
                return null;
            }
        }
        return value;
    }

    private static void printingTrace(Object thrown, Object stream) {
        Work work = Work.current();
        Activity activity = stream == System.err || stream == System.out ? work.activity() : null;
        if (work.logging.enter(activity == null ? null : thrown)) {
            work.offTheBooks(() -> record(work, activity, "", (Throwable) thrown));
        }
    }

    private static void writing(Object descriptor, Object lengthOrBytes) {
        Work work = descriptor == FileDescriptor.out || descriptor == FileDescriptor.err ? Work.current() : null;
        Activity activity = work == null || work.logging.subject() != null ? null : work.activity();
        if (activity != null) {
            activity.record(work, Activity.Type.LOG, descriptor == FileDescriptor.out ? "(System.out)" : "(System.err)",
                    System.nanoTime(), 0, lengthOrBytes instanceof byte[] all ? all.length : (Integer) lengthOrBytes);
        }
    }

    private static void record(Work work, Activity activity, String message, Throwable thrown) {
        long traceChars = thrown == null ? 0 : charsOf(thrown);
        boolean isTrace = traceChars > 0 || message.contains("\n\tat ");
        String text = !activity.keepsTimeline() ? ""
                : (Stacks.cutBetweenWords(message.lines().findFirst().orElse(""), BRIEF_CHARS)
                        + (thrown == null ? "" : " (" + thrown.getClass().getName() + ")")).strip();
        activity.record(work, isTrace ? Activity.Type.TRACE : Activity.Type.LOG, text, System.nanoTime(), 0,
                message.length() + 1 + traceChars);
    }

    /** A cause's trace leaves out the frames that it shares with the one before. */
    private static long charsOf(Throwable thrown) {
        long chars = 0;
        StackTraceElement[] outer = {};
        for (Throwable each : Stacks.causesOf(thrown).toList()) {
            StackTraceElement[] frames = each.getStackTrace();
            int own = frames.length;
            for (int i = outer.length - 1; i >= 0 && own > 0 && outer[i].equals(frames[own - 1]); i--) {
                own--;
            }
            for (int i = 0; i < own; i++) {
                chars += frames[i].getClassName().length() + frames[i].getMethodName().length()
                        + Objects.toString(frames[i].getFileName(), "").length() + CHARS_AROUND_A_FRAME;
            }
            outer = frames;
        }
        return chars;
    }
}
