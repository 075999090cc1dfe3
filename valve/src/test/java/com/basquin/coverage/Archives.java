package com.basquin.coverage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs WARs for tests. Contents are Latin-1 text, a character for each byte, so that one archive can hold another. */
public final class Archives {
    private Archives() { }

    public static String jar(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(StandardCharsets.ISO_8859_1));
            }
        }
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    public static Path war(Path folder, Map<String, String> entries) throws IOException {
        return Files.writeString(folder.resolve("app.war"), jar(entries), StandardCharsets.ISO_8859_1);
    }
}
