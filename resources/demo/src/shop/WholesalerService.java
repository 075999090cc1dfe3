package shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The wholesalers' own system. It runs beside the shop on loopback, and answers as slowly as a distant one. */
@WebListener
public final class WholesalerService implements ServletContextListener {
    private static final int ROUND_TRIP_MILLIS = 45;
    private static final int TIMEOUT_MILLIS = 5000;
    private static volatile HttpServer server;

    private final ExecutorService clerks = Executors.newCachedThreadPool();

    static boolean ask(Wholesaler wholesaler, String article) throws IOException {
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/" + wholesaler.name() + "?"
                + URLEncoder.encode(article, StandardCharsets.UTF_8));
        HttpURLConnection call = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        call.setReadTimeout(TIMEOUT_MILLIS);
        call.getInputStream().close();
        return Boolean.parseBoolean(call.getHeaderField("Offered"));
    }

    @Override
    public void contextInitialized(ServletContextEvent event) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
            for (Wholesaler wholesaler : Wholesaler.ALL) {
                server.createContext("/" + wholesaler.name(), call -> answer(wholesaler, call));
            }
            server.setExecutor(clerks);
            server.start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void answer(Wholesaler wholesaler, HttpExchange call) throws IOException {
        try (call) {
            Thread.sleep(ROUND_TRIP_MILLIS);
            String article = URLDecoder.decode(call.getRequestURI().getRawQuery(), StandardCharsets.UTF_8);
            call.getResponseHeaders().add("Offered", String.valueOf(wholesaler.lists(article)));
            call.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        server.stop(0);
        clerks.shutdownNow();
    }
}
