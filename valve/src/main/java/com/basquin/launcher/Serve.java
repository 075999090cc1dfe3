package com.basquin.launcher;

import com.basquin.valve.BasquinValve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.catalina.Context;
import org.apache.catalina.Lifecycle;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.realm.UserDatabaseRealm;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.util.ServerInfo;
import org.apache.tomcat.util.descriptor.web.ContextResource;
import org.apache.tomcat.util.scan.StandardJarScanner;

/**
 * An instrumented Tomcat on loopback with one application. Arguments: the application, its context path, the port
 * (0 for any), an empty folder to work in, and perhaps a tomcat-users.xml.
 */
public final class Serve {
    private Serve() { }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path base = Path.of(arguments[3]);
        Tomcat tomcat = new Tomcat();
        Thread parentWatch = Parent.endWithParent(base, () -> stop(tomcat));

        Files.createDirectories(base.resolve("webapps"));
        tomcat.setBaseDir(base.toString());
        tomcat.enableNaming();
        Connector connector = new Connector();
        connector.setPort(Integer.parseInt(arguments[2]));
        connector.setProperty("address", "127.0.0.1");
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.setProperty("maxParameterCount", "1000"); // as in a stock server.xml
        connector.setProperty("useVirtualThreads", System.getProperty("basquin.virtualThreads", "false"));
        connector.setThrowOnFailure(true);
        tomcat.setConnector(connector);
        tomcat.getEngine().getPipeline().addValve(new BasquinValve());
        Context context = tomcat.addWebapp(arguments[1], arguments[0]);
        StandardJarScanner scanner = new StandardJarScanner();
        scanner.setScanManifest(false);
        context.setJarScanner(scanner);
        if (!ServerInfo.getServerNumber().startsWith("9.")) {
            context.addLifecycleListener(event -> defaultToUtf8(context, event.getType()));
        }
        if (arguments.length > 4) {
            useUsers(tomcat, Path.of(arguments[4]));
        }

        try {
            tomcat.init();
        } catch (LifecycleException failure) {
            Parent.fail(failure, Parent.EXIT_PORT_TAKEN);
        }
        try {
            tomcat.start();
        } catch (LifecycleException failure) {
            Parent.fail(failure, Parent.EXIT_DEPLOY_FAILED);
        }
        if (!context.getState().isAvailable()) {
            Runtime.getRuntime().halt(Parent.EXIT_DEPLOY_FAILED);
        }
        Parent.announce(base, connector.getLocalPort(), context.getPath());
        parentWatch.join(); // returning when Tomcat stops would end the JVM before its folder is gone
    }

    /** A stock conf/web.xml says so from Tomcat 10 on. The application's own web.xml has been read by then. */
    private static void defaultToUtf8(Context context, String event) {
        if (event.equals(Lifecycle.CONFIGURE_START_EVENT)) {
            context.setRequestCharacterEncoding(Objects.toString(context.getRequestCharacterEncoding(), "UTF-8"));
            context.setResponseCharacterEncoding(Objects.toString(context.getResponseCharacterEncoding(), "UTF-8"));
        }
    }

    /** As a stock server.xml has it, but for the lock-out, which a campaign's wrong passwords would trip. */
    private static void useUsers(Tomcat tomcat, Path file) {
        ContextResource users = new ContextResource();
        users.setName("UserDatabase");
        users.setAuth("Container");
        users.setType("org.apache.catalina.UserDatabase");
        users.setProperty("factory", "org.apache.catalina.users.MemoryUserDatabaseFactory");
        users.setProperty("pathname", file.toUri().toString());
        tomcat.getServer().getGlobalNamingResources().addResource(users);
        tomcat.getEngine().setRealm(new UserDatabaseRealm());
    }

    private static void stop(Tomcat tomcat) {
        try {
            tomcat.stop();
        } catch (LifecycleException failure) {
            System.err.println(failure);
        }
    }
}
