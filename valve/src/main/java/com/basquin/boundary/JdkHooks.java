package com.basquin.boundary;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Patches a few JDK methods to report to {@link Provenance}. Each patch is one static call that leaves the method's
 * behaviour as it was. Threads that are already inside a patched method keep its old code until they leave it.
 */
final class JdkHooks {
    enum Event {
        THREAD_STARTING, EXECUTOR_CREATED, EXECUTOR_CLOSED, TASK_HANDED, TASK_STARTING, ITEM_TAKEN, OPENED,
        PARAMETER_READ, HEADER_READ, PER_TASK_EXECUTOR_CREATED, PER_TASK_THREAD_STARTING, EXCEPTION_CREATED,
        EXCEPTION_READ
    }

    private enum Place { THIS_ON_ENTRY, ARGUMENT_ON_ENTRY, THIS_ON_RETURN, RETURNED_VALUE, RECEIVER_OF_CALL }

    /**
     * For RECEIVER_OF_CALL the names are those of the methods called, otherwise of the methods patched. A descriptor
     * after the name picks one of its overloads.
     */
    private record Hook(Event event, Place place, String... names) { }

    private static final String RELAY = "java/lang/BasquinRelay";
    private static final String SINK = "java/util/function/ObjIntConsumer";
    private static final String FIRE = "(Ljava/lang/Object;I)V";

    private static final Hook CREATED = new Hook(Event.EXECUTOR_CREATED, Place.THIS_ON_RETURN, "<init>");
    private static final Hook SHUT_DOWN =
            new Hook(Event.EXECUTOR_CLOSED, Place.THIS_ON_ENTRY, "shutdown", "shutdownNow", "close", "cancel");
    private static final Hook RUN = new Hook(Event.TASK_STARTING, Place.RECEIVER_OF_CALL, "run");
    private static final Hook OPENED = new Hook(Event.OPENED, Place.THIS_ON_RETURN, "<init>");
    private static final List<Hook> QUEUE = List.of(
            new Hook(Event.TASK_HANDED, Place.ARGUMENT_ON_ENTRY, "put", "offer"),
            new Hook(Event.ITEM_TAKEN, Place.RETURNED_VALUE, "take", "poll"));

    private static final Map<String, List<Hook>> HOOKS = Map.ofEntries(
            Map.entry("java.lang.Thread", List.of(new Hook(Event.THREAD_STARTING, Place.RECEIVER_OF_CALL, "start0"))),
            Map.entry("java.util.concurrent.ThreadPoolExecutor",
                    List.of(CREATED, SHUT_DOWN, RUN, new Hook(Event.TASK_HANDED, Place.ARGUMENT_ON_ENTRY, "execute"))),
            Map.entry("java.util.concurrent.ScheduledThreadPoolExecutor",
                    List.of(new Hook(Event.TASK_HANDED, Place.ARGUMENT_ON_ENTRY, "delayedExecute"))),
            Map.entry("java.util.concurrent.ForkJoinPool", List.of(CREATED, SHUT_DOWN)),
            Map.entry("java.util.concurrent.ForkJoinTask", List.of(
                    new Hook(Event.TASK_HANDED, Place.THIS_ON_RETURN, "<init>"),
                    new Hook(Event.TASK_STARTING, Place.THIS_ON_ENTRY, "doExec"))),
            Map.entry("java.util.Timer",
                    List.of(CREATED, SHUT_DOWN, new Hook(Event.TASK_HANDED, Place.ARGUMENT_ON_ENTRY, "sched"))),
            Map.entry("java.util.TimerThread", List.of(RUN)),
            Map.entry("java.util.concurrent.LinkedBlockingQueue", QUEUE),
            Map.entry("java.util.concurrent.LinkedBlockingDeque", QUEUE),
            Map.entry("java.util.concurrent.ArrayBlockingQueue", QUEUE),
            Map.entry("java.lang.Throwable", List.of(
                    new Hook(Event.EXCEPTION_CREATED, Place.THIS_ON_RETURN, "<init>"),
                    new Hook(Event.EXCEPTION_READ, Place.THIS_ON_ENTRY, "getMessage", "getCause", "getOurStackTrace"))),
            Map.entry("java.io.FileDescriptor", List.of(OPENED)),
            Map.entry("java.lang.ClassLoader", List.of(OPENED)));

    private static final Map<String, List<Hook>> HOOKS_SINCE_JAVA_21 = Map.of(
            "java.lang.VirtualThread", List.of(
                    new Hook(Event.THREAD_STARTING, Place.THIS_ON_ENTRY, "start(Ljdk/internal/vm/ThreadContainer;)V")),
            "java.util.concurrent.ThreadPerTaskExecutor", List.of(SHUT_DOWN,
                    new Hook(Event.PER_TASK_EXECUTOR_CREATED, Place.THIS_ON_RETURN, "<init>"),
                    new Hook(Event.PER_TASK_THREAD_STARTING, Place.THIS_ON_ENTRY, "start(Ljava/lang/Thread;)V")));

    private JdkHooks() { }

    static void install(ObjIntConsumer<Object> sink) throws ReflectiveOperationException, IOException {
        Class<?> relay = NativeAgent.defineInBootLoader(relayClass());
        for (Map.Entry<String, List<Hook>> entry : HOOKS.entrySet()) {
            redefine(Class.forName(entry.getKey()), entry.getValue());
        }
        for (Map.Entry<String, List<Hook>> entry : HOOKS_SINCE_JAVA_21.entrySet()) {
            Class<?> type = VirtualThreads.jdkClass(entry.getKey());
            if (type != null) {
                redefine(type, entry.getValue());
            }
        }
        relay.getField("sink").set(null, sink);
    }

    /** The class is the container's request, as the application sees it. */
    static void installInRequest(Class<?> request) throws IOException {
        redefine(request, List.of(
                new Hook(Event.PARAMETER_READ, Place.ARGUMENT_ON_ENTRY, "getParameter", "getParameterValues"),
                new Hook(Event.HEADER_READ, Place.ARGUMENT_ON_ENTRY, "getHeader", "getHeaders", "getIntHeader",
                        "getDateHeader")));
    }

    private static void redefine(Class<?> type, List<Hook> hooks) throws IOException {
        int error = NativeAgent.redefine(type, patched(type, hooks));
        if (error != 0) {
            throw new IOException("JVMTI error " + error + " while patching " + type.getName());
        }
    }

    /** JDK classes cannot see ours, so they call this class of the boot loader, which holds our listener. */
    private static byte[] relayClass() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        int publicStatic = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, RELAY, null, "java/lang/Object", null);
        writer.visitField(publicStatic | Opcodes.ACC_VOLATILE, "sink", "L" + SINK + ";", null, null);
        MethodVisitor fire = writer.visitMethod(publicStatic, "fire", FIRE, null, null);
        Label done = new Label();
        fire.visitFieldInsn(Opcodes.GETSTATIC, RELAY, "sink", "L" + SINK + ";");
        fire.visitJumpInsn(Opcodes.IFNULL, done);
        fire.visitFieldInsn(Opcodes.GETSTATIC, RELAY, "sink", "L" + SINK + ";");
        fire.visitVarInsn(Opcodes.ALOAD, 0);
        fire.visitVarInsn(Opcodes.ILOAD, 1);
        fire.visitMethodInsn(Opcodes.INVOKEINTERFACE, SINK, "accept", FIRE, true);
        fire.visitLabel(done);
        fire.visitInsn(Opcodes.RETURN);
        fire.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    private static byte[] patched(Class<?> type, List<Hook> hooks) throws IOException {
        ClassNode node = new ClassNode();
        try (InputStream code = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            new ClassReader(code).accept(node, 0);
        }
        for (MethodNode method : node.methods) {
            if (method.instructions.size() > 0 && (method.access & Opcodes.ACC_STATIC) == 0) {
                hooks.forEach(hook -> patch(method, hook));
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return writer.toByteArray();
    }

    private static void patch(MethodNode method, Hook hook) {
        List<String> names = List.of(hook.names());
        InsnList code = method.instructions;
        boolean named = names.contains(method.name) || names.contains(method.name + method.desc);
        if (named && hook.place() == Place.THIS_ON_ENTRY) {
            code.insert(report(new VarInsnNode(Opcodes.ALOAD, 0), hook));
        } else if (named && hook.place() == Place.ARGUMENT_ON_ENTRY) {
            code.insert(report(new VarInsnNode(Opcodes.ALOAD, 1), hook));
        }
        for (AbstractInsnNode instruction : code.toArray()) {
            if (named && hook.place() == Place.THIS_ON_RETURN && instruction.getOpcode() == Opcodes.RETURN) {
                code.insertBefore(instruction, report(new VarInsnNode(Opcodes.ALOAD, 0), hook));
            } else if (named && hook.place() == Place.RETURNED_VALUE && instruction.getOpcode() == Opcodes.ARETURN
                    || hook.place() == Place.RECEIVER_OF_CALL && instruction instanceof MethodInsnNode call
                            && names.contains(call.name) && call.desc.equals("()V")) {
                code.insertBefore(instruction, report(new InsnNode(Opcodes.DUP), hook));
            }
        }
    }

    private static InsnList report(AbstractInsnNode loadSubject, Hook hook) {
        InsnList call = new InsnList();
        call.add(loadSubject);
        call.add(new IntInsnNode(Opcodes.BIPUSH, hook.event().ordinal()));
        call.add(new MethodInsnNode(Opcodes.INVOKESTATIC, RELAY, "fire", FIRE));
        return call;
    }
}
