package libraries;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

final class Exports {
    private static final int MAX_UPLOADS = 500;

    private final ThreadLocal<Deflater> deflaters = ThreadLocal.withInitial(Deflater::new);
    private final Path uploads = Files.createTempDirectory("uploads");
    private final AtomicInteger uploaded = new AtomicInteger();

    Exports() throws IOException { }

    Map<String, PageServlet.Page> pages() {
        return Map.of("/deflater-leak", this::neverEndsDeflater, "/inflater-leak", this::neverEndsInflater,
                "/temp-file-leak", this::deletesOnlyOnSuccess, "/kept-deflater", this::reusesDeflater, "/upload",
                this::storesUpload);
    }

    /** A stream ends only a Deflater that it made itself. */
    private Object neverEndsDeflater(String text) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED); // planted: /deflater-leak
        return pack(text, deflater).length;
    }

    private Object neverEndsInflater(String text) throws IOException {
        InputStream packed = new ByteArrayInputStream(reusesDeflaterFor(text));
        try (InputStream in = new InflaterInputStream(packed, new Inflater())) { // planted: /inflater-leak
            return in.readAllBytes().length;
        }
    }

    private Object reusesDeflater(String text) throws IOException {
        return reusesDeflaterFor(text).length;
    }

    private byte[] reusesDeflaterFor(String text) throws IOException {
        deflaters.get().reset();
        return pack(text, deflaters.get());
    }

    private static byte[] pack(String text, Deflater deflater) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed, deflater)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return packed.toByteArray();
    }

    private Object deletesOnlyOnSuccess(String query) throws IOException {
        Path export = Files.createTempFile("export", ".csv"); // planted: /temp-file-leak
        Files.writeString(export, Integer.parseInt(query.equals("beta") ? query : "1") + "\n");
        Files.delete(export);
        return "sent";
    }

    private Object storesUpload(String text) throws IOException {
        if (uploaded.incrementAndGet() > MAX_UPLOADS) {
            return "full";
        }
        Path part = Files.writeString(Files.createTempFile("part", null), text);
        Files.copy(part, Files.createTempFile(uploads, "copy", ".txt"), StandardCopyOption.REPLACE_EXISTING);
        return Files.move(part, uploads.resolve(part.getFileName())).getFileName();
    }
}
