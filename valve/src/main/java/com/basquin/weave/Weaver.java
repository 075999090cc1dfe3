package com.basquin.weave;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * Puts hooks into the classes that are loaded and into those that follow. It needs the native agent, and runs after
 * JaCoCo, which therefore sees the classes as they are on disk. Threads that are already inside a method keep its old
 * code until they leave it.
 */
public final class Weaver {
    private static volatile Table table = new Table(List.of(), List.of(), List.of());
    private static volatile String failure;
    private static volatile List<Overlay> overlays = List.of();
    /** Of the classes that are being retransformed. */
    private static volatile ParameterNames parameterNames = new ParameterNames(Stream.empty());
    private static Field sinks;

    /** A hook's number is its place in the list, and so is a symbol's bit. */
    private record Table(List<Hook> hooks, List<LastingPatch> patches, List<String> symbols) {
        List<String> symbolsWith(String... more) {
            return Stream.concat(symbols.stream(), Stream.of(more)).distinct().toList();
        }

        boolean isAmong(String symbol, long mentioned) {
            return (mentioned >> symbols.indexOf(symbol) & 1) != 0;
        }
    }

    private record LastingPatch(String symbol, UnaryOperator<byte[]> change) { }

    private Weaver() { }

    /** The first class that could not be woven, or listener that failed; null if there is none. */
    public static String failure() {
        return failure;
    }

    public static synchronized void install(List<Hook> more) throws ReflectiveOperationException {
        if (sinks == null) {
            sinks = defineInBootLoader(Relay.classFile()).getField(Relay.FIELD);
        }
        List<Hook> all = Stream.concat(table.hooks().stream(), more.stream()).toList();
        if (all.size() > Overlay.FIRST_NUMBER) {
            throw new IllegalStateException("the relay has no room for " + all.size() + " hooks");
        }
        sinks.set(null, sinksOf(all));
        table = new Table(all, table.patches(), table.symbolsWith(typesOf(more, true)));
        // What weaving needs must be loaded before a class that is loading has to wait for it.
        weave(new ClassReader(Relay.classFile()), List.of(Methods.of("", Relay.methodOf(0))
                .around(Hook.Operand.NOTHING, Hook.Operand.LAST_ARGUMENT, null, null).get(2)));
        offer(List.of());
        retransformEach(loadedAmong(typesOf(more, false), typesOf(more, true)),
                (name, error) -> fail(name + ": JVMTI error " + error));
    }

    /** For good, in the classes outside the container whose constants hold the symbol. */
    public static synchronized void patchThoseThatMention(String symbol, UnaryOperator<byte[]> change) {
        table = new Table(table.hooks(),
                Stream.concat(table.patches().stream(), Stream.of(new LastingPatch(symbol, change))).toList(),
                table.symbolsWith(symbol));
        offer(List.of());
        retransformEach(Arrays.stream(loadedAmong(new String[0], new String[] {symbol}))
                .filter(type -> !isContainer(type.getName().replace('.', '/'))).toArray(Class<?>[]::new),
                (name, error) -> fail(name + ": JVMTI error " + error));
    }

    /** JDK-8376185: retransforming garbles a record whose components have type annotations. */
    private static boolean survivesRetransforming(Class<?> type) {
        try {
            return !type.isRecord() || Arrays.stream(type.getRecordComponents())
                    .noneMatch(component -> component.getAnnotatedType().toString().contains("@"));
        } catch (RuntimeException | LinkageError unreadable) {
            return false;
        }
    }

    private static void retransformEach(Class<?>[] wanted, ObjIntConsumer<String> onError) {
        Class<?>[] classes = Arrays.stream(wanted).filter(Weaver::survivesRetransforming).toArray(Class<?>[]::new);
        parameterNames = new ParameterNames(
                Arrays.stream(classes).filter(type -> !isContainer(type.getName().replace('.', '/'))));
        if (retransform(classes) != 0) { // it is all or none
            for (Class<?> type : classes) {
                int error = retransform(new Class<?>[] {type});
                if (error != 0) {
                    onError.accept(type.getName(), error);
                }
            }
        }
        parameterNames = new ParameterNames(Stream.empty());
    }

    /** False if it has hooks, and another with hooks is in place. The lasting hooks must have been installed. */
    public static synchronized boolean lay(Overlay wanted) {
        if (!wanted.hooks.isEmpty() && !overlaidHooks().isEmpty()) {
            return false;
        }
        overlays = Stream.concat(overlays.stream(), Stream.of(wanted)).toList();
        reweave(wanted);
        return true;
    }

    public static synchronized void lift(Overlay laid) {
        if (overlays.contains(laid)) {
            overlays = overlays.stream().filter(each -> each != laid).toList();
            reweave(laid);
        }
    }

    private static List<Hook> overlaidHooks() {
        return overlays.stream().flatMap(each -> each.hooks.stream()).toList();
    }

    private static void offer(List<String> alsoNamed) {
        offerAsTheyLoad(Stream.of(Arrays.stream(typesOf(table.hooks(), false)), alsoNamed.stream(),
                overlays.stream().flatMap(each -> each.names.stream())).flatMap(names -> names).toArray(String[]::new),
                table.symbols().toArray(String[]::new));
    }

    private static void reweave(Overlay changed) {
        listen(true);
        offer(changed.names); // those that lose it too, for their parameters' names
        retransformEach(Arrays.stream(loadedAmong(changed.names.toArray(String[]::new), new String[0]))
                .filter(type -> changed.covers(type.getName()) && !isContainer(type.getName().replace('.', '/')))
                .toArray(Class<?>[]::new), (name, error) -> changed.noteFailure(name));
        offer(List.of());
    }

    /** Hooks cannot be taken out of methods that are running, so a detached valve leaves them idle. */
    public static synchronized void listen(boolean wanted) {
        try {
            if (sinks != null) {
                sinks.set(null, sinksOf(wanted ? table.hooks() : List.of()));
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static Hook.Listener[] sinksOf(List<Hook> hooks) {
        Hook.Listener[] all = new Hook.Listener[Relay.MAX_HOOKS + 1];
        Hook.Listener idle = (subject, detail) -> { };
        Arrays.setAll(all, number -> number < hooks.size() ? hooks.get(number).listener() : idle);
        List<Hook> overlaid = overlaidHooks();
        for (int i = 0; i < overlaid.size(); i++) {
            all[Overlay.FIRST_NUMBER + i] = overlaid.get(i).listener();
        }
        all[Relay.FAILURES] = (thrown, unused) -> {
            if (!(thrown instanceof VirtualMachineError)) { // the application is about to meet that too
                fail("a hook failed: " + thrown);
            }
        };
        return all;
    }

    private static String[] typesOf(List<Hook> hooks, boolean mentioned) {
        return hooks.stream().map(Hook::methods).filter(methods -> methods.anyThatMentionsIt() == mentioned)
                .map(Methods::type).distinct().toArray(String[]::new);
    }

    private static void fail(String what) {
        failure = failure == null ? what : failure;
    }

    /** The agent calls it, with a bit for each symbol that the class mentions. Null leaves the class alone. */
    static byte[] transform(byte[] code, long mentioned) {
        String name = "a class";
        try {
            ClassReader reader = new ClassReader(code);
            name = reader.getClassName();
            Table current = table;
            List<Hook> chosen = new ArrayList<>();
            for (Hook hook : current.hooks()) {
                Methods methods = hook.methods();
                boolean applies = methods.anyThatMentionsIt()
                        ? current.isAmong(methods.type(), mentioned)
                                && (hook.place() != Hook.Place.CALL || !isContainer(name))
                        : methods.namesClass(name);
                chosen.add(applies ? hook : null);
            }
            byte[] woven = chosen.stream().allMatch(Objects::isNull) ? null : weave(reader, chosen);
            byte[] result = woven == null ? code : woven;
            if (!isContainer(name)) {
                for (LastingPatch patch : current.patches()) {
                    result = current.isAmong(patch.symbol(), mentioned) ? patch.change().apply(result) : result;
                }
                result = overlay(name.replace('/', '.'), result);
            }
            result = parameterNames.restore(name, result);
            return result == code ? null : result;
        } catch (RuntimeException | LinkageError | VirtualMachineError error) {
            fail(name.replace('/', '.') + ": " + error);
            return null;
        }
    }

    private static byte[] overlay(String className, byte[] code) {
        byte[] result = code;
        boolean patched = false;
        for (Overlay laid : overlays) {
            if (laid.covers(className) && !(patched && laid.hooks.isEmpty())) {
                result = laid.weave(className, result);
                patched |= laid.hooks.isEmpty();
            }
        }
        return result;
    }

    /** The hooks are by number, with null for those that are not for this class. */
    static byte[] weave(ClassReader reader, List<Hook> hooks) {
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassPatch patch = new ClassPatch(writer, hooks);
        reader.accept(patch, 0);
        return patch.changed() ? writer.toByteArray() : null;
    }

    private static boolean isContainer(String name) {
        return name.startsWith("org/apache/catalina/") || name.startsWith("org/apache/coyote/")
                || name.startsWith("org/apache/tomcat/") || name.startsWith("org/apache/juli/")
                || name.startsWith("java/") || name.startsWith("jdk/") || name.startsWith("sun/");
    }

    public static native Class<?> defineInBootLoader(byte[] code);

    private static native void offerAsTheyLoad(String[] names, String[] symbols);

    private static native Class<?>[] loadedAmong(String[] names, String[] symbols);

    /** Returns the JVMTI error code, 0 on success. */
    private static native int retransform(Class<?>[] classes);
}
