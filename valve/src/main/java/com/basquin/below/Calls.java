package com.basquin.below;

import static com.basquin.weave.Hook.Operand.FIRST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.LAST_ARGUMENT;
import static com.basquin.weave.Hook.Operand.NOTHING;
import static com.basquin.weave.Hook.Operand.THIS;

import com.basquin.boundary.Activity;
import com.basquin.boundary.Outermost;
import com.basquin.boundary.Work;
import com.basquin.weave.Hook;
import com.basquin.weave.Methods;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Outbound calls. On a socket, a call is what is written and the answer that is then read, whatever the protocol and
 * the library. The JDK's own HTTP client uses a thread of its own, so it is watched where it is called.
 */
final class Calls {
    private enum Sort { CONNECT, HANDSHAKE, WRITE, READ, JDK_CLIENT }

    private Calls() { }

    static List<Hook> hooks() {
        Hook.Operand socket = Hook.Operand.field("parent");
        List<Hook> hooks = new ArrayList<>();
        hooks.addAll(around(Sort.CONNECT, "java.net.Socket", THIS, FIRST_ARGUMENT,
                "connect(Ljava/net/SocketAddress;I"));
        hooks.addAll(around(Sort.HANDSHAKE, "sun.security.ssl.SSLSocketImpl", THIS, NOTHING, "startHandshake"));
        hooks.addAll(around(Sort.WRITE, "java.net.Socket$SocketOutputStream", socket, LAST_ARGUMENT, "write([BII"));
        hooks.addAll(around(Sort.READ, "java.net.Socket$SocketInputStream", socket, NOTHING, "read([BII"));
        hooks.addAll(around(Sort.JDK_CLIENT, "jdk.internal.net.http.HttpClientFacade", FIRST_ARGUMENT, NOTHING, "send",
                "sendAsync"));
        return hooks;
    }

    private static List<Hook> around(Sort sort, String type, Hook.Operand subject, Hook.Operand detail,
            String... methods) {
        return Methods.of(type, methods).around(subject, detail, (one, other) -> begin(sort, one, other), Calls::ended);
    }

    private static void begin(Sort sort, Object subject, Object detail) {
        Work work = Work.current();
        Outermost call = work.calling;
        if (call.enter(work.origin == null ? null : subject)) {
            call.sort = sort;
            call.detail = detail;
            call.startNs = System.nanoTime();
            work.querying.startClock();
            work.taking.startClock();
        }
    }

    private static void ended(Object outcome, Object unused) {
        Work work = Work.current();
        Outermost call = work.calling;
        Object subject = call.leave();
        Activity activity = subject == null || work.isInQueryOrPool() ? null : work.activity();
        if (activity == null) {
            return;
        }
        long ns = System.nanoTime() - call.startNs;
        if (call.sort == Sort.HANDSHAKE) {
            activity.addToLastCall(ns);
            return;
        }
        Activity.Event event = work.bindings(activity).get(subject) instanceof Activity.Event known ? known : null;
        if (event == null || event.answered && call.sort != Sort.READ) {
            event = activity.record(work, Activity.Type.CALL, destinationOf(subject, call), call.startNs, 0, 0);
            work.bindings(activity).bind(subject, event);
        }
        event.answered |= call.sort == Sort.READ || call.sort == Sort.JDK_CLIENT;
        if (call.sort == Sort.JDK_CLIENT) {
            JdkClient.add(activity, event, call.startNs, subject, outcome);
        } else {
            Object moved = call.sort == Sort.READ ? outcome : call.detail;
            activity.add(event, ns, moved instanceof Integer bytes ? Math.max(0, bytes) : 0);
        }
    }

    /** "host:port", without asking a name server. */
    static String destinationOf(Object subject, Outermost call) {
        Object address = call.sort == Sort.CONNECT ? call.detail
                : subject instanceof Socket socket ? socket.getRemoteSocketAddress() : null;
        return address instanceof InetSocketAddress remote ? remote.getHostString() + ":" + remote.getPort()
                : call.sort == Sort.JDK_CLIENT && !(subject instanceof Socket) ? JdkClient.destinationOf(subject)
                : "(unknown)";
    }

    /** Apart, since a trimmed runtime may lack its module. Bodies count by their declared length. */
    private static final class JdkClient {
        static String destinationOf(Object request) {
            URI uri = ((HttpRequest) request).uri();
            int usualPort = "https".equals(uri.getScheme()) ? 443 : 80;
            return uri.getHost() + ":" + (uri.getPort() >= 0 ? uri.getPort() : usualPort);
        }

        static void add(Activity activity, Activity.Event event, long startNs, Object request, Object outcome) {
            if (outcome instanceof CompletableFuture<?> future) {
                future.whenComplete((response, failure) -> add(activity, event, startNs, request, response));
                return;
            }
            long sent = ((HttpRequest) request).bodyPublisher().map(body -> body.contentLength()).orElse(0L);
            long received = outcome instanceof HttpResponse<?> response
                    ? response.headers().firstValueAsLong("Content-Length").orElse(0) : 0;
            activity.add(event, System.nanoTime() - startNs, Math.max(0, sent) + received);
        }
    }
}
