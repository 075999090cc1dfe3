package com.basquin.launcher;

import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.WebArchive;
import com.google.gson.Gson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Prints what must be known before an application starts: its packages, and its namespace or main class. */
public final class Inspect {
    private static final Pattern JAKARTA = Pattern.compile("jakarta[/.]servlet[/.]");
    private static final Pattern JAVAX = Pattern.compile("javax[/.]servlet[/.]");

    private Inspect() { }

    public static void main(String[] arguments) {
        try (WebArchive application = new WebArchive(Path.of(arguments[0]))) {
            Set<String> includes = OwnClasses.detect(application);
            System.out.println(new Gson().toJson(application.isBootApplication()
                    ? Map.of("includes", includes, "mainClass", mainClassOf(application))
                    : Map.of("includes", includes, "jakarta", isJakarta(application, new OwnClasses(includes)))));
        } catch (IOException | RuntimeException failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }

    /** Any other server would start with no valve, and on whatever address it was configured for. */
    private static String mainClassOf(WebArchive application) throws IOException {
        if (application.jars().stream().map(jar -> jar.getFileName().toString())
                .noneMatch(name -> name.startsWith("tomcat-embed-core"))) {
            throw new IOException("it embeds no Tomcat, which is the only server that Basquin measures");
        }
        if (application.attribute("Main-Class").isEmpty()) {
            throw new IOException("its manifest names no Main-Class");
        }
        return application.attribute("Main-Class");
    }

    /** The application's own code decides, then its libraries, then its descriptor, which migrations often leave. */
    static boolean isJakarta(WebArchive application, OwnClasses own) throws IOException {
        long vote = vote(application.classes(own).values());
        for (Path page : vote == 0 ? application.files(".", ".jsp") : List.<Path>of()) {
            vote += vote(List.of(Files.readAllBytes(page)));
        }
        if (vote == 0) {
            vote = vote(
                    application.classes(name -> name.matches(".*(Servlet|Filter|Listener|Initializer|Tag)")).values());
        }
        return vote == 0 ? !application.webXml().matches("(?s).*(java\\.sun\\.com|xmlns\\.jcp\\.org).*") : vote > 0;
    }

    private static long vote(Collection<byte[]> files) {
        return files.stream().map(code -> new String(code, StandardCharsets.ISO_8859_1))
                .mapToLong(text -> (JAKARTA.matcher(text).find() ? 1 : 0) - (JAVAX.matcher(text).find() ? 1 : 0)).sum();
    }
}
