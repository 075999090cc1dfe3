package com.basquin.weave;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.basquin.weave.Hook.Operand;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** The woven class is loaded, and so verified, with this one standing in for the relay. */
class WeaverTest {
    private static final List<String> HEARD = new ArrayList<>();

    static final class Sample implements Callable<String> {
        private final int size = 3;

        @Override
        public String call() throws InterruptedException {
            Lock lock = new ReentrantLock();
            boolean locked = lock.tryLock(5, TimeUnit.SECONDS);
            try {
                return "" + halve(size, 8) + halve(0.5, 3);
            } catch (IllegalArgumentException odd) {
                return locked + " " + odd.getMessage();
            }
        }

        private long halve(double unused, long number) {
            synchronized (this) {
                if (number % 2 == 0) {
                    return number / 2;
                }
            }
            throw new IllegalArgumentException("odd");
        }
    }

    static void fire0(Object subject, Object detail) {
        hear(0, subject, detail);
    }

    static void fire1(Object subject, Object detail) {
        hear(1, subject, detail);
    }

    static void fire2(Object subject, Object detail) {
        hear(2, subject, detail);
    }

    static void fire3(Object subject, Object detail) {
        hear(3, subject, detail);
    }

    private static void hear(int hook, Object subject, Object detail) {
        HEARD.add(hook + " " + (subject instanceof Lock ? "lock" : subject) + " " + detail);
    }

    private static byte[] woven(List<Hook> hooks) throws IOException {
        try (InputStream code = Sample.class.getResourceAsStream("WeaverTest$Sample.class")) {
            return Weaver.weave(new ClassReader(code), hooks);
        }
    }

    @Test
    void hooksHearEachWayOutAndChangeNothing() throws Exception {
        List<Hook> hooks = new ArrayList<>(
                Methods.of("", "halve(DJ").around(Operand.field("size"), Operand.LAST_ARGUMENT, null, null));
        hooks.add(Methods.near(Lock.class.getName(), "tryLock").beforeCall(Operand.SITE, null));
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(woven(hooks)).accept(new ClassRemapper(writer,
                new SimpleRemapper(Opcodes.ASM9, Relay.NAME, "com/basquin/weave/WeaverTest")), 0);
        Class<?> type = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true).lookupClass();

        assertEquals("true odd", ((Callable<?>) type.getDeclaredConstructor().newInstance()).call());
        assertEquals(List.of("3 lock " + Sample.class.getName() + "\tcall\tWeaverTest.java\tLINE", "0 3 8", "1 4 null",
                "0 3 3", "2 java.lang.IllegalArgumentException: odd null"),
                HEARD.stream().map(heard -> heard.replaceFirst("\t\\d+$", "\tLINE")).toList());
    }

    @Test
    void classWithoutSuchAMethodIsLeftAlone() throws IOException {
        assertNull(woven(List.of(Methods.of("", "halve(I", "cal").onEntry(Operand.THIS, Operand.NOTHING, null))));
    }
}
