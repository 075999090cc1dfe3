package com.basquin.launcher;

import com.basquin.boundary.Jvm;
import com.basquin.valve.BasquinValve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;

/**
 * An instrumented Tomcat on loopback with one application. Arguments: the application, its context path, the port
 * (0 for any) and an empty folder to work in, where the file "port" appears once it is ready.
 */
public final class Serve {
    private static final int EXIT_PORT_TAKEN = 3;
    private static final int EXIT_DEPLOY_FAILED = 4;
    private static final long STOP_GRACE_MS = 3000;

    private Serve() { }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path base = Path.of(arguments[3]);
        Tomcat tomcat = new Tomcat();
        Thread parentWatch = Jvm.startOwnThread("basquin-parent", () -> stopWithParent(tomcat, base));

        Files.createDirectories(base.resolve("webapps"));
        tomcat.setBaseDir(base.toString());
        tomcat.enableNaming();
        Connector connector = new Connector();
        connector.setPort(Integer.parseInt(arguments[2]));
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.setProperty("useVirtualThreads", System.getProperty("basquin.virtualThreads", "false"));
        connector.setThrowOnFailure(true);
        tomcat.setConnector(connector);
        tomcat.getEngine().getPipeline().addValve(new BasquinValve());
        Context context = tomcat.addWebapp(arguments[1], arguments[0]);
        StandardJarScanner scanner = new StandardJarScanner();
        scanner.setScanManifest(false);
        context.setJarScanner(scanner);

        try {
            tomcat.init();
        } catch (LifecycleException failure) {
            fail(failure, EXIT_PORT_TAKEN);
        }
        try {
            tomcat.start();
        } catch (LifecycleException failure) {
            fail(failure, EXIT_DEPLOY_FAILED);
        }
        if (!context.getState().isAvailable()) {
            Runtime.getRuntime().halt(EXIT_DEPLOY_FAILED);
        }
        Files.move(Files.writeString(base.resolve("port.new"), Integer.toString(connector.getLocalPort())),
                base.resolve("port"));
        parentWatch.join(); // returning when Tomcat stops would end the JVM before its folder is gone
    }

    private static void fail(Throwable failure, int exitCode) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        System.err.println(root);
        Runtime.getRuntime().halt(exitCode);
    }

    /** Standard input is a pipe from the parent, so it ends however the parent does. */
    private static void stopWithParent(Tomcat tomcat, Path base) {
        try {
            while (System.in.read() >= 0) {
                Thread.onSpinWait();
            }
            Jvm.startOwnThread("basquin-stop", () -> stop(tomcat, base)).join(STOP_GRACE_MS);
            org.apache.catalina.startup.ExpandWar.delete(base.toFile(), false);
        } catch (IOException | InterruptedException failure) {
            System.err.println(failure);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void stop(Tomcat tomcat, Path base) {
        try {
            tomcat.stop();
        } catch (LifecycleException failure) {
            System.err.println(failure);
        }
        org.apache.catalina.startup.ExpandWar.delete(base.toFile(), false);
        System.exit(0); // runs shutdown hooks, such as JaCoCo's
    }
}
