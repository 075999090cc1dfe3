package libraries;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.http.client.methods.HttpGet;

/** Each leak reads the body of a 200 and forgets that of any other answer. The pools have their default sizes. */
final class Clients {
    private final Supplier supplier;
    private final org.apache.http.client.HttpClient four = org.apache.http.impl.client.HttpClients.createDefault();
    private final CloseableHttpClient five = HttpClients.createDefault();
    private final OkHttpClient okHttp = new OkHttpClient();
    private final HttpClient jdk = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Clients(Supplier supplier) {
        this.supplier = supplier;
    }

    Map<String, PageServlet.Page> pages() {
        return Map.of("/http4-leak", this::withFour, "/http5-leak", this::withFive, "/okhttp-leak", this::withOkHttp,
                "/closed-responses",
                query -> withFour("alpha") + withFive("alpha") + withOkHttp("alpha") + withTheJdk(query));
    }

    private String withFour(String item) throws IOException {
        var response = four.execute(new HttpGet(supplier.urlOf(item))); // planted: /http4-leak
        return response.getStatusLine().getStatusCode() != 200 ? "unknown"
                : org.apache.http.util.EntityUtils.toString(response.getEntity());
    }

    private String withFive(String item) throws Exception {
        var request = new org.apache.hc.client5.http.classic.methods.HttpGet(supplier.urlOf(item));
        ClassicHttpResponse response = five.executeOpen(null, request, null); // planted: /http5-leak
        return response.getCode() != 200 ? "unknown" : EntityUtils.toString(response.getEntity());
    }

    private String withOkHttp(String item) throws IOException {
        Request request = new Request.Builder().url(supplier.urlOf(item)).build();
        Response response = okHttp.newCall(request).execute(); // planted: /okhttp-leak
        return response.isSuccessful() ? response.body().string() : "unknown";
    }

    private String withTheJdk(String item) throws IOException, InterruptedException {
        return jdk.send(HttpRequest.newBuilder(URI.create(supplier.urlOf(item))).build(),
                HttpResponse.BodyHandlers.ofString()).body();
    }
}
