package com.basquin.launcher;

import com.basquin.coverage.LiveProbes;
import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.WebArchive;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What -javaagent:basquin-agent.jar does before the application's main method. */
public final class StartUp {
    /** With no packages to go by, JaCoCo instruments what web applications load, and nothing else. */
    private static final String ONLY_WEB_APPLICATIONS =
            "exclclassloader=java.*:jdk.*:sun.*:org.apache.jasper.*:org.springframework.boot.loader.*";

    private StartUp() { }

    public static void prepare(Instrumentation instrumentation, Path folder, String packages)
            throws IOException, ReflectiveOperationException {
        instrumentation.addTransformer(new EnginePatch());
        if (System.getProperty(Parent.FOLDER_PROPERTY) != null) {
            Parent.endWithParent(Path.of(System.getProperty(Parent.FOLDER_PROPERTY)), () -> { });
            try {
                new ServerSocket(Integer.getInteger(Parent.PORT_PROPERTY), 1, InetAddress.getByName("127.0.0.1"))
                        .close();
            } catch (IOException taken) {
                Parent.fail(taken, Parent.EXIT_PORT_TAKEN);
            }
        }
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.matches("-javaagent:[^=]*jacoco[^/=]*(=.*)?"))
                || LiveProbes.find().isPresent()) {
            return; // a second would instrument the same classes
        }
        List<String> patterns = new ArrayList<>(OwnClasses.patternsOf(packages));
        for (Path location : patterns.isEmpty() ? WebArchive.onClassPath(false) : List.<Path>of()) {
            try (WebArchive application = new WebArchive(location)) {
                patterns.addAll(OwnClasses.detect(application));
            }
        }
        if (!patterns.isEmpty()) {
            System.setProperty(OwnClasses.PROPERTY, String.join(":", patterns));
        }
        try (JarFile jacoco = new JarFile(folder.resolve("org.jacoco.agent-runtime.jar").toFile())) {
            instrumentation.appendToSystemClassLoaderSearch(jacoco);
            Class.forName(jacoco.getManifest().getMainAttributes().getValue("Premain-Class"), true,
                    ClassLoader.getSystemClassLoader()).getMethod("premain", String.class, Instrumentation.class)
                    .invoke(null, "output=none," + (patterns.isEmpty() ? ONLY_WEB_APPLICATIONS
                            : "includes=" + String.join(":", patterns)), instrumentation);
        }
    }

    /** Has the engine ask for the valve as it starts. */
    private static final class EnginePatch implements ClassFileTransformer {
        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
                byte[] code) {
            if (!"org/apache/catalina/core/StandardEngine".equals(name)) {
                return null;
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            new ClassReader(code).accept(new ClassVisitor(Opcodes.ASM9, writer) {
                @Override
                public MethodVisitor visitMethod(int access, String method, String type, String generic,
                        String[] thrown) {
                    MethodVisitor next = super.visitMethod(access, method, type, generic, thrown);
                    return !method.equals("startInternal") ? next : new MethodVisitor(Opcodes.ASM9, next) {
                        @Override
                        public void visitCode() {
                            super.visitCode();
                            visitVarInsn(Opcodes.ALOAD, 0);
                            visitMethodInsn(Opcodes.INVOKESTATIC, "com/basquin/attach/Entry", "engineStarting",
                                    "(Ljava/lang/Object;)V", false);
                        }
                    };
                }
            }, 0);
            return writer.toByteArray();
        }
    }
}
