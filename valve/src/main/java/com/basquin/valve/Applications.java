package com.basquin.valve;

import com.basquin.coverage.Catalogue;
import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.WebArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.catalina.Container;
import org.apache.catalina.Context;
import org.apache.catalina.Host;

/** The web applications behind a valve, and the catalogue of those that a campaign will visit. */
final class Applications {
    private List<String> cachedFor = List.of();
    private Catalogue cached;

    synchronized Catalogue catalogue(Container container, List<String> paths) throws IOException {
        List<Context> deployed = contexts(container).toList();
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

    static Stream<Context> contexts(Container container) {
        if (container instanceof Context context) {
            return context.getState().isAvailable() ? Stream.of(context) : Stream.empty();
        }
        return Arrays.stream(container.findChildren()).flatMap(Applications::contexts);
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
