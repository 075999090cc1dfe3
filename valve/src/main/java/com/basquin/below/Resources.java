package com.basquin.below;

import static com.basquin.weave.Hook.Operand.NOTHING;
import static com.basquin.weave.Hook.Operand.OUTCOME;
import static com.basquin.weave.Hook.Operand.SITE;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Leases;
import com.basquin.boundary.Resource;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a request must give back, and that comes from no pool with a limit: a row for each. */
final class Resources {
    private static final String OK_HTTP = "okhttp3.internal.connection.";
    private static final Pattern TEMPORARY_FOLDER = Pattern.compile("(?i).*(te?mp(?!l)|scratch|spool).*");

    /** An object that is taken in some of its methods, given back in others, and perhaps made ready for reuse. */
    private record Row(Resource resource, String type, String takes, List<String> givesBack, String... reuses) { }

    private static final List<Row> ROWS = List.of(
            new Row(Resource.DEFLATER, "java.util.zip.Deflater", "<init>", List.of("end()"), "reset()"),
            new Row(Resource.INFLATER, "java.util.zip.Inflater", "<init>", List.of("end()"), "reset()"),
            new Row(Resource.HTTP_CONNECTION, OK_HTTP + "RealCall", "acquireConnectionNoEvents",
                    List.of("releaseConnectionNoEvents$okhttp", "cancel")),
            new Row(Resource.HTTP_CONNECTION, OK_HTTP + "Transmitter", "acquireConnectionNoEvents",
                    List.of("releaseConnectionNoEvents", "cancel")),
            new Row(Resource.HTTP_CONNECTION, OK_HTTP + "StreamAllocation", "acquire",
                    List.of("release(Lokhttp3/", "cancel")));

    private Resources() { }

    static List<Hook> hooks() {
        List<Hook> hooks = new ArrayList<>();
        for (Row row : ROWS) {
            hooks.add(Methods.of(row.type(), row.takes()).onReturn(THIS, NOTHING,
                    (handle, unused) -> Leases.take(Work.current(), row.resource(), handle, null)));
            hooks.add(Methods.of(row.type(), row.givesBack().toArray(String[]::new)).onEntry(THIS, NOTHING,
                    (handle, unused) -> Leases.giveBack(row.resource(), handle)));
            hooks.add(Methods.of(row.type(), row.reuses()).onEntry(THIS, NOTHING,
                    (handle, unused) -> Leases.use(Work.current().origin, row.resource(), handle)));
        }
        hooks.add(Methods.of("java.io.File", "createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;")
                .onReturn(OUTCOME, NOTHING, Resources::created));
        hooks.add(Methods.of("java.nio.file.Files", "createTempFile", "createTempDirectory")
                .onReturn(OUTCOME, NOTHING, Resources::created));
        // The JDK locks these all the time itself, so the hook is at the callers.
        for (String lock : List.of("Lock", "ReentrantLock", "ReentrantReadWriteLock$ReadLock",
                "ReentrantReadWriteLock$WriteLock")) {
            hooks.add(Methods.near("java.util.concurrent.locks." + lock, "lock()", "lockInterruptibly()", "tryLock")
                    .beforeCall(SITE, Resources::locking));
        }
        return hooks;
    }

    private static void locking(Object lock, Object site) {
        Work work = Work.current();
        if (!work.isInQueryOrPool()) {
            work.locks.asking(work, lock, (String) site);
        }
    }

    private static void created(Object handle, Object unused) {
        Work work = Work.current();
        File file = work.origin == null ? null : handle instanceof Path path
                ? path.getFileSystem() == FileSystems.getDefault() ? path.toFile() : null : (File) handle;
        if (file != null && isMeantToGo(file.getAbsoluteFile())) {
            Leases.createFile(work, handle, file);
        }
    }

    /** These methods are also how an upload gets a name of its own in the folder where it is to stay. */
    private static boolean isMeantToGo(File file) {
        File folder = file.getParentFile();
        return folder.equals(new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile())
                || file.getName().endsWith(".tmp") && !folder.getName().contains("upload")
                || TEMPORARY_FOLDER.matcher(folder.getName()).matches();
    }
}
