package com.basquin.valve;

import com.basquin.describe.Description;
import com.basquin.describe.ResourceRoutes;
import com.basquin.describe.SpringRoutes;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.catalina.Context;
import org.apache.catalina.Wrapper;

/** Describes a context's servlets and pages, and has the frameworks behind them described. */
final class ContainerRoutes {
    private static final int MAX_PAGES = 300;
    private static final int DEEPEST_FOLDER = 6;
    private static final Pattern JAX_RS = Pattern.compile("(?i).*(jersey|resteasy|cxf|wink).*");
    private static final Pattern CONTAINERS = Pattern.compile("org\\.(apache\\.(catalina|jasper|tomcat)|h2)\\..*");

    private final Context context;
    private final Description description;
    private String resourcePrefix;
    private int pages;

    private ContainerRoutes(Context context, Description description) {
        this.context = context;
        this.description = description;
    }

    /** The classes are those that may be resources of JAX-RS. */
    static void describe(Context context, List<String> classNames, Description description) {
        ContainerRoutes routes = new ContainerRoutes(context, description);
        for (String mapping : new TreeSet<>(List.of(context.findServletMappings()))) {
            description.attempt("the servlet at " + mapping, () -> routes.addServlet(mapping));
        }
        List<Class<?>> classes = new ArrayList<>();
        classNames.forEach(name -> description.attempt(name, () -> classes.add(routes.load(name))));
        ResourceRoutes.describe(classes, routes.resourcePrefix, description);
        description.attempt("its pages", () -> routes.addPages("/", 0));
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name, false, context.getLoader().getClassLoader());
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private void addServlet(String mapping) {
        Wrapper wrapper = (Wrapper) context.findChild(context.findServletMapping(mapping));
        Object servlet = servletOf(wrapper);
        Class<?> type = servlet == null ? load(wrapper.getServletClass()) : servlet.getClass();
        List<Class<?>> lineage = Stream.<Class<?>>iterate(type, each -> each != null, Class::getSuperclass).toList();
        String prefix = mapping.endsWith("/*") ? mapping.substring(0, mapping.length() - 2) : "";
        if (lineage.stream().anyMatch(each -> each.getSimpleName().equals("DispatcherServlet"))) {
            SpringRoutes.describe(started(wrapper), prefix, description);
        } else if (JAX_RS.matcher(type.getName()).matches()) {
            resourcePrefix = prefix;
        } else if (!CONTAINERS.matcher(type.getName()).matches() && !mapping.startsWith("*.")) {
            Set<String> methods = lineage.stream().filter(each -> !each.getName().matches("(javax?|jakarta)\\..*"))
                    .flatMap(each -> Arrays.stream(each.getDeclaredMethods())).map(Method::getName)
                    .collect(Collectors.toSet());
            String path = mapping.endsWith("/*") ? prefix + "/{path}" : mapping;
            if (methods.contains("doPost")) {
                description.add("POST", path);
            }
            if (methods.contains("doGet") || !methods.contains("doPost")) {
                description.add("GET", path);
            }
        }
    }

    /** By reflection, since these methods name servlet types. Null if it has not been loaded. */
    private static Object servletOf(Wrapper wrapper) {
        return invoke(wrapper, "getServlet");
    }

    /** A dispatcher only has its mappings once it has started, which its first request would otherwise see to. */
    private Object started(Wrapper wrapper) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(context.getLoader().getClassLoader());
        try {
            invoke(wrapper, "load");
            return servletOf(wrapper);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private static Object invoke(Wrapper wrapper, String method) {
        try {
            return Wrapper.class.getMethod(method).invoke(wrapper);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure.getCause());
        }
    }

    private void addPages(String folder, int depth) {
        Set<String> paths = context.getResources().listWebAppPaths(folder);
        for (String path : paths == null ? Set.<String>of() : new TreeSet<>(paths)) {
            if (path.matches(".*\\.jspx?") && pages++ < MAX_PAGES) {
                description.add("GET", path);
            } else if (path.endsWith("/") && depth < DEEPEST_FOLDER && !path.matches("(?i)/(WEB|META)-INF/")) {
                addPages(path, depth + 1);
            }
        }
    }
}
