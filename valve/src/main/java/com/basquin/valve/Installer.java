package com.basquin.valve;

import com.basquin.boundary.NativeAgent;
import com.basquin.coverage.OwnClasses;
import com.basquin.weave.Weaver;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.catalina.AccessLog;
import org.apache.catalina.Engine;
import org.apache.catalina.Pipeline;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.ContainerBase;

/** Puts the valve into a Tomcat whose configuration does not name it, and takes it out again. */
public final class Installer {
    private static final List<BasquinValve> INSTALLED = new ArrayList<>();
    private static boolean choseClasses;

    private Installer() { }

    /** As the engine starts. */
    public static synchronized void install(Object engine) throws ReflectiveOperationException {
        EmbeddedLaunch.adopt((Engine) engine);
        if (!hasValve((Engine) engine)) {
            add((Engine) engine, new BasquinValve());
        }
    }

    /** Into every engine that is running. Returns the applications' URLs, one a line. */
    public static synchronized String attach(Class<?> engineClass, String packages, String token)
            throws ReflectiveOperationException {
        if (!NativeAgent.LOADED) {
            throw new IllegalStateException("it cannot load " + System.getProperty("basquin.native.lib"));
        }
        // An embedded Tomcat often has no MBeans to find it by.
        List<Engine> engines = Arrays.stream(NativeAgent.instancesOf(engineClass)).map(Engine.class::cast)
                .filter(engine -> engine.getState().isAvailable()).toList();
        if (engines.isEmpty()) {
            throw new IllegalStateException("its Tomcat has not started");
        }
        if (!packages.isEmpty() && (choseClasses || OwnClasses.configured().isEmpty())) {
            System.setProperty(OwnClasses.PROPERTY, String.join(":", OwnClasses.patternsOf(packages)));
            choseClasses = true;
        }
        for (Engine engine : engines) {
            if (!hasValve(engine)) {
                add(engine, new BasquinValve(new Token(token), true));
            }
        }
        return engines.stream().flatMap(Installer::urlsOf).collect(Collectors.joining("\n"));
    }

    public static synchronized String detach() throws ReflectiveOperationException {
        if (INSTALLED.isEmpty()) {
            throw new IllegalStateException("it has no valve");
        }
        for (BasquinValve valve : INSTALLED) {
            if (valve.getContainer() instanceof Engine engine) {
                engine.getPipeline().removeValve(valve);
                forgetAccessLogs(engine);
            }
        }
        INSTALLED.clear();
        Weaver.listen(false);
        if (choseClasses) {
            System.clearProperty(OwnClasses.PROPERTY);
        }
        return "";
    }

    private static boolean hasValve(Engine engine) {
        return Arrays.stream(engine.getPipeline().getValves()).anyMatch(BasquinValve.class::isInstance);
    }

    private static void add(Engine engine, BasquinValve valve) throws ReflectiveOperationException {
        Pipeline pipeline = engine.getPipeline();
        Weaver.listen(true);
        valve.setNext(pipeline.getBasic()); // addValve links it in first, and a request may come between
        pipeline.addValve(valve);
        forgetAccessLogs(engine);
        INSTALLED.add(valve);
    }

    /** The engine looks for them only once, and the valve is one, to hear of asynchronous requests' ends. */
    private static void forgetAccessLogs(Engine engine) throws ReflectiveOperationException {
        Field log = ContainerBase.class.getDeclaredField("accessLog");
        Field scanned = ContainerBase.class.getDeclaredField("accessLogScanComplete");
        Field.setAccessible(new Field[] {log, scanned}, true);
        scanned.set(engine, false);
        if (Arrays.stream(engine.getPipeline().getValves()).noneMatch(AccessLog.class::isInstance)) {
            log.set(engine, null);
        }
    }

    private static Stream<String> urlsOf(Engine engine) {
        return Arrays.stream(engine.getService().findConnectors())
                .filter(connector -> connector.getLocalPort() > 0
                        && !connector.getProtocolHandlerClassName().contains(".ajp."))
                .flatMap(connector -> Applications.contexts(engine).map(each -> originOf(connector) + each.getPath()));
    }

    private static String originOf(Connector connector) {
        String host = connector.getProperty("address") instanceof InetAddress address && !address.isAnyLocalAddress()
                ? address.getHostAddress().replace("0:0:0:0:0:0:0:1", "::1") : "127.0.0.1";
        return (Boolean.TRUE.equals(connector.getProperty("SSLEnabled")) ? "https://" : "http://")
                + (host.contains(":") ? "[" + host + "]" : host) + ":" + connector.getLocalPort();
    }
}
