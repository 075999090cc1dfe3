package com.basquin.coverage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnClassesTest {
    private static final String POM = "META-INF/maven/g/a/pom.properties";

    @TempDir
    private Path folder;

    private Set<String> detect(Map<String, String> entries) throws IOException {
        try (WebArchive application = new WebArchive(Archives.war(folder, entries))) {
            return OwnClasses.detect(application);
        }
    }

    @Test
    void takesThePackagesOfLooseClasses() throws IOException {
        assertEquals(Set.of("com.acme.shop.*", "tags.*", "Hello", "Hello$*"), detect(Map.of(
                "WEB-INF/classes/com/acme/shop/web/Cart.class", "", "WEB-INF/classes/tags/Price.class", "",
                "WEB-INF/classes/Hello$1.class", "", "WEB-INF/classes/module-info.class", "",
                "WEB-INF/lib/other.jar", Archives.jar(Map.of("org/lib/Pool.class", "")))));
    }

    @Test
    void takesOnlyTheJarsBuiltWithTheWar() throws IOException {
        assertEquals(Set.of("com.acme.wiki.*"), detect(Map.of(POM, "groupId=acme\nartifactId=war\nversion=2",
                "WEB-INF/lib/main.jar",
                Archives.jar(Map.of(POM, "version=2\r\ngroupId=acme\r\n", "com/acme/wiki/Page.class", "")),
                "WEB-INF/lib/older.jar",
                Archives.jar(Map.of(POM, "groupId=acme\nversion=1", "com/acme/util/Text.class", "")))));
    }

    @Test
    void fallsBackOnTheDescriptor() throws IOException {
        assertEquals(Set.of("com.acme.*"), detect(Map.of("WEB-INF/web.xml", "<servlet-class>\n com.acme.Front"
                + "</servlet-class><filter-class>org.apache.catalina.filters.Cors</filter-class>")));
    }

    @Test
    void damagedJarIsNamed() {
        Map<String, String> entries = Map.of(POM, "groupId=acme", "WEB-INF/classes/shop/Cart.class", "",
                "WEB-INF/lib/placeholder.jar", "not a zip");
        assertTrue(assertThrows(IOException.class, () -> detect(entries)).getMessage().contains("placeholder.jar"));
    }

    @Test
    void matchesSubpackagesButNotLongerNames() {
        OwnClasses own = new OwnClasses(List.of("com/acme/*"));
        assertTrue(own.test("com.acme.web.Cart$1"));
        assertFalse(own.test("com.acmex.Cart"));
        assertFalse(new OwnClasses(List.of()).test("com.acme.Cart"));
    }

    @Test
    void catalogueCountsEachClassOnceAndSaysWhatItCouldNotRead() throws IOException {
        String code;
        try (InputStream in = Archives.class.getResourceAsStream("Archives.class")) {
            code = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
        Catalogue catalogue = new Catalogue(List.of(Archives.war(folder, Map.of("WEB-INF/classes/shop/A.class", code,
                "WEB-INF/classes/shop/Damaged.class", "?", "WEB-INF/lib/a.jar",
                Archives.jar(Map.of("shop/A.class", "shadowed", "META-INF/versions/21/shop/A.class", "?"))))),
                List.of());
        assertEquals(1, catalogue.classCount());
        assertEquals(1, catalogue.unreadable());
        assertTrue(catalogue.instructions() > 0);
    }
}
