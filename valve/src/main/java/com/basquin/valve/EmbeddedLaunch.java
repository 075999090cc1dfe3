package com.basquin.valve;

import com.basquin.boundary.Jvm;
import com.basquin.launcher.Parent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.catalina.Context;
import org.apache.catalina.Engine;
import org.apache.catalina.LifecycleState;
import org.apache.catalina.connector.Connector;

/** The Tomcats inside an application that Basquin launched. They listen on loopback, whatever it says of itself. */
final class EmbeddedLaunch {
    private static final long POLL_MS = 20;
    /** For what the main method does once the server is up, such as filling a database. It need not end. */
    private static final long MAIN_PATIENCE_MS = 20_000;

    private static boolean hasFirst;

    private EmbeddedLaunch() { }

    /** As the engine starts, when its connectors are not yet bound. A later one, as for management, gets any port. */
    static void adopt(Engine engine) {
        String folder = System.getProperty(Parent.FOLDER_PROPERTY);
        if (folder == null) {
            return;
        }
        Connector[] connectors = engine.getService().findConnectors();
        for (Connector connector : connectors) {
            connector.setProperty("address", "127.0.0.1");
            connector.setPort(0);
        }
        Connector plain = Arrays.stream(connectors)
                .filter(each -> !each.getProtocolHandlerClassName().contains(".ajp.")).findFirst().orElse(null);
        if (plain != null && !hasFirst) {
            hasFirst = true;
            plain.setPort(Integer.getInteger(Parent.PORT_PROPERTY));
            plain.setProperty("maxKeepAliveRequests", "-1");
            Thread main = Thread.currentThread();
            Jvm.startOwnThread("basquin-ready", () -> announce(Path.of(folder), engine, plain, main));
        }
    }

    private static void announce(Path folder, Engine engine, Connector connector, Thread main) {
        try {
            while (connector.getState() != LifecycleState.STARTED || connector.getLocalPort() <= 0) {
                Thread.sleep(POLL_MS);
            }
            main.join(MAIN_PATIENCE_MS);
            if (connector.getState() == LifecycleState.STARTED) { // or the main method has failed after all
                Parent.announce(folder, connector.getLocalPort(),
                        Applications.contexts(engine).map(Context::getPath).findFirst().orElse(""));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
