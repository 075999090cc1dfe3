package com.basquin.runner;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;

/** Defines one package's classes anew from the class path, so that their static state starts afresh. */
final class ChildFirstLoader extends ClassLoader {
    private final Predicate<String> reloaded;

    ChildFirstLoader(Predicate<String> reloaded, ClassLoader parent) {
        super(parent);
        this.reloaded = reloaded;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!reloaded.test(name) || name.equals(IterationTarget.class.getName())) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = file.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException failure) {
            throw new ClassNotFoundException(name, failure);
        }
    }
}
