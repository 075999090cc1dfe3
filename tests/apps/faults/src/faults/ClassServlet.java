package faults;

import jakarta.servlet.annotation.WebServlet;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Compiles a template to a class: for every request, or once for each of a few themes. */
@WebServlet({"/class-leak", "/class-cache"})
public final class ClassServlet extends TextServlet {
    private static final int THEMES = 24;

    private final Queue<Class<?>> registered = new ConcurrentLinkedQueue<>();
    private final Class<?>[] themes = new Class<?>[THEMES];

    @Override
    protected Object answer(String path, String query) throws IOException {
        if (path.equals("/class-leak")) {
            return registered.add(new TemplateLoader().compile()); // planted: /class-leak
        }
        return theme(Math.floorMod(query.hashCode(), THEMES)).getName();
    }

    private synchronized Class<?> theme(int index) throws IOException {
        if (themes[index] == null) {
            themes[index] = new TemplateLoader().compile();
        }
        return themes[index];
    }
}
