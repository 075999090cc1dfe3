package com.basquin.launcher;

import com.basquin.coverage.Catalogue;
import com.google.gson.Gson;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.runtime.RemoteControlReader;
import org.jacoco.core.runtime.RemoteControlWriter;

/**
 * Reads a stock JaCoCo agent's tcpserver, without resetting it. Arguments: the file to write JSON to, the host, the
 * port, and then the class files, as folders, jars or WARs.
 */
public final class Dump {
    private static final int TIMEOUT_MS = 10_000;

    private Dump() { }

    public static void main(String[] arguments) {
        try {
            Catalogue catalogue = new Catalogue(Arrays.stream(arguments).skip(3).map(Path::of).toList(), List.of());
            ExecutionDataStore data = read(new InetSocketAddress(arguments[1], Integer.parseInt(arguments[2])));
            List<String> others = catalogue.otherVersionsIn(data);
            Files.writeString(Path.of(arguments[0]), new Gson().toJson(Map.of(
                    "covered", catalogue.coveredBy(data), "total", catalogue.instructions(),
                    "classes", catalogue.classCount(), "includes", catalogue.ownClasses().patterns(),
                    "otherVersions", others, "xml", catalogue.xmlReport(data),
                    "exec", Base64.getEncoder().encodeToString(Catalogue.execOf(data)))));
        } catch (IOException | RuntimeException failure) {
            System.err.println(failure);
            System.exit(1);
        }
    }

    private static ExecutionDataStore read(InetSocketAddress address) throws IOException {
        ExecutionDataStore data = new ExecutionDataStore();
        try (Socket socket = new Socket()) {
            socket.connect(address, TIMEOUT_MS);
            socket.setSoTimeout(TIMEOUT_MS); // it serves one client at a time
            new RemoteControlWriter(socket.getOutputStream()).visitDumpCommand(true, false);
            RemoteControlReader reader = new RemoteControlReader(new BufferedInputStream(socket.getInputStream()));
            reader.setSessionInfoVisitor(session -> { });
            reader.setExecutionDataVisitor(data);
            if (!reader.read()) {
                throw new IOException("the connection ended before the dump did");
            }
        }
        return data;
    }
}
