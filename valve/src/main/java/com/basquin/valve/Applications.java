package com.basquin.valve;

import com.basquin.coverage.Catalogue;
import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.WebArchive;
import com.basquin.describe.Description;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.catalina.Container;
import org.apache.catalina.Context;
import org.apache.catalina.Host;
import org.apache.catalina.core.StandardContext;

/** The web applications behind a valve, and the catalogue of those that a campaign will visit. */
final class Applications {
    private List<String> cachedFor = List.of();
    private Catalogue cached;

    synchronized Catalogue catalogue(Container container, List<String> paths) throws IOException {
        List<Context> deployed = deployed(container);
        List<Context> visited = paths.isEmpty() ? deployed
                : paths.stream().flatMap(path -> serving(deployed, path).stream()).distinct().toList();
        // A reloaded application has a new class loader, and perhaps new classes.
        List<String> identity = visited.stream().map(context ->
                context.getName() + System.identityHashCode(context.getLoader().getClassLoader())).sorted().toList();
        List<String> included = OwnClasses.configured();
        if (cached == null || !identity.equals(cachedFor)) {
            List<Path> archives = new ArrayList<>(
                    visited.stream().flatMap(context -> locationOf(context).stream()).toList());
            if (archives.isEmpty() && !visited.isEmpty()) { // Tomcat is embedded in the application
                archives.addAll(WebArchive.onClassPath(!included.isEmpty()));
            }
            cached = new Catalogue(archives, included);
            cachedFor = identity;
        }
        return cached;
    }

    /** Of the versions under parallel deployment, the latest serves new sessions. */
    private static List<Context> deployed(Container container) {
        return List.copyOf(contexts(container).collect(Collectors.toMap(
                context -> context.getParent().getName() + context.getPath(), context -> context,
                BinaryOperator.maxBy(Comparator.comparing(Context::getWebappVersion)), LinkedHashMap::new)).values());
    }

    /** The routes of the application that serves that path, as an OpenAPI document. */
    Map<String, Object> describe(Container container, String path) throws IOException {
        Description description = new Description();
        Context context = serving(deployed(container), path).orElse(null);
        if (context != null) {
            Catalogue catalogue = catalogue(container, List.of(path));
            ContainerRoutes.describe(context, catalogue.namesMentioning("/ws/rs/"), description);
        }
        return description.document();
    }

    static Stream<Context> contexts(Container container) {
        if (container instanceof Context context) {
            return context.getState().isAvailable() ? Stream.of(context) : Stream.empty();
        }
        return Arrays.stream(container.findChildren()).flatMap(Applications::contexts);
    }

    /** Where Jasper compiled it to, or else among the application's classes. Empty if two applications have one. */
    static Optional<URL> compiledPage(Container container, String classFile) {
        List<URL> found = contexts(container).map(context -> compiledPage(context, classFile))
                .filter(Objects::nonNull).toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    private static URL compiledPage(Context context, String classFile) {
        try {
            String work = context instanceof StandardContext standard ? standard.getWorkPath() : null;
            return work != null && Files.exists(Path.of(work, classFile)) ? Path.of(work, classFile).toUri().toURL()
                    : context.getLoader().getClassLoader().getResource(classFile);
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static Optional<Context> serving(List<Context> deployed, String path) {
        return deployed.stream().filter(context -> (path + "/").startsWith(context.getPath() + "/"))
                .max(Comparator.comparingInt(context -> context.getPath().length()));
    }

    private static Optional<Path> locationOf(Context context) {
        return Optional.ofNullable(context.getDocBase())
                .map(docBase -> ((Host) context.getParent()).getAppBaseFile().toPath().resolve(docBase))
                .filter(path -> Files.isRegularFile(path) || Files.exists(path.resolve("WEB-INF")));
    }
}
