package faults;

import java.io.IOException;
import java.io.InputStream;

/** Defines a class of its own, as template and script engines do. */
final class TemplateLoader extends ClassLoader {
    TemplateLoader() {
        super(TemplateLoader.class.getClassLoader());
    }

    Class<?> compile() throws IOException {
        try (InputStream in = getParent().getResourceAsStream("faults/Template.class")) {
            byte[] bytes = in.readAllBytes();
            return defineClass("faults.Template", bytes, 0, bytes.length);
        }
    }
}
