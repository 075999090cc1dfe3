package com.basquin.launcher;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.basquin.coverage.Archives;
import com.basquin.coverage.OwnClasses;
import com.basquin.coverage.WebArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
    private static final String OLD_DESCRIPTOR = "<web-app xmlns=\"http://xmlns.jcp.org/xml/ns/javaee\"/>";

    @TempDir
    private Path folder;

    private boolean isJakarta(Map<String, String> entries) throws IOException {
        try (WebArchive application = new WebArchive(Archives.war(folder, entries))) {
            return Inspect.isJakarta(application, new OwnClasses(OwnClasses.detect(application)));
        }
    }

    @Test
    void ownCodeOutweighsLibrariesAndTheDescriptor() throws IOException {
        assertTrue(isJakarta(Map.of("WEB-INF/classes/shop/A.class", "jakarta/servlet/Filter",
                "WEB-INF/web.xml", OLD_DESCRIPTOR,
                "WEB-INF/lib/a.jar", Archives.jar(Map.of("lib/LogServlet.class", "javax/servlet/Servlet")))));
    }

    @Test
    void pagesAndThenLibrariesDecideWithoutOwnCode() throws IOException {
        assertFalse(isJakarta(Map.of("index.jsp", "<%@ page import=\"javax.servlet.http.*\" %>")));
        assertFalse(isJakarta(Map.of(
                "WEB-INF/lib/a.jar", Archives.jar(Map.of("lib/FrontServlet.class", "javax/servlet/Servlet")))));
    }

    @Test
    void descriptorDecidesLast() throws IOException {
        assertFalse(isJakarta(Map.of("WEB-INF/web.xml", OLD_DESCRIPTOR)));
        assertTrue(isJakarta(Map.of("index.html", "")));
    }
}
