#include "dashboard/DashboardServer.h"

#include "dashboard/Fleet.h"

#include <QCryptographicHash>
#include <QFile>

#include <httplib.h>

#include <future>

namespace basquin {
namespace {

using HttpRequest = httplib::Request;
using HttpResponse = httplib::Response;

constexpr size_t maxPushBytes = 64 << 20;

void answer(HttpResponse& response, int status, const Json& body)
{
    response.status = status;
    response.set_content(jsonText(body), "application/json");
}

void refuse(HttpResponse& response, int status, const std::string& why)
{
    answer(response, status, {{"error", why}});
}

// Digests, so that the time it takes says nothing of the token.
bool isSame(const std::string& one, const std::string& other)
{
    const auto digestOf = [](const std::string& text) {
        return QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256);
    };
    return digestOf(one) == digestOf(other);
}

// With no token, all that sets the user apart from a web page in their browser is what the browser says of that page.
std::optional<std::pair<int, std::string>> objectionTo(const HttpRequest& request, const std::string& token)
{
    const std::string host = request.get_header_value("Host");
    if (const auto named = parseOrigin("http://" + host); token.empty() && (!named || !named->isLoopback()))
        return {{403, "with no token it answers only to a loopback name; set BASQUIN_DASHBOARD_TOKEN for it"}};
    if (!request.path.starts_with("/api/") && request.method == "GET")
        return std::nullopt;
    const std::string origin = request.get_header_value("Origin");
    const std::string site = request.get_header_value("Sec-Fetch-Site");
    if (site.empty() ? !origin.empty() && origin != "http://" + host && origin != "https://" + host
                     : site != "same-origin" && site != "none")
        return {{403, "it takes no request from another site"}};
    if (!token.empty() && !isSame(request.get_header_value("Authorization"), "Bearer " + token))
        return {{401, "it needs its token; set BASQUIN_DASHBOARD_TOKEN to the dashboard's"}};
    if (request.method != "GET"
        && (!request.get_header_value("Content-Type").starts_with("application/json")
            || !request.has_header("Content-Length") || request.has_header("Content-Encoding")
            || request.has_header("Transfer-Encoding")))
        return {{415, "send plain application/json, with a Content-Length"}};
    return std::nullopt;
}

void addPage(httplib::Server& server)
{
    for (const auto& [route, file, type] : {std::tuple("/", "index.html", "text/html"),
                                            {R"(/dashboard\.js)", "dashboard.js", "text/javascript"},
                                            {R"(/dashboard\.css)", "dashboard.css", "text/css"}}) {
        QFile resource(QString(":/dashboard/") + file);
        const std::string contents = resource.open(QIODevice::ReadOnly) ? resource.readAll().toStdString() : "";
        server.Get(route,
                   [contents, kind = type + std::string("; charset=utf-8")](
                       const HttpRequest&, HttpResponse& response) { response.set_content(contents, kind); });
    }
}

void addCampaigns(httplib::Server& server, Fleet& fleet)
{
    server.Post("/api/push", [&fleet](const HttpRequest& request, HttpResponse& response) {
        const auto reply = fleet.take(parseShallowJson(request.body));
        reply ? answer(response, 200, *reply)
              : refuse(response, reply.problem().code == ExitCode::BadInput ? 400 : 507, reply.problem().message);
    });
    server.Get("/api/campaigns",
               [&fleet](const HttpRequest&, HttpResponse& response) { answer(response, 200, fleet.campaigns()); });
    server.Get(R"(/api/campaigns/(\w{1,32}))", [&fleet](const HttpRequest& request, HttpResponse& response) {
        const Json view = fleet.campaign(request.matches[1]);
        view.is_null() ? refuse(response, 404, "there is no such campaign") : answer(response, 200, view);
    });
}

void addExplanations(httplib::Server& server, const Fleet& fleet, const Explainer& explainer,
                     const std::atomic<bool>& stop)
{
    const auto explain = [&, busy = std::make_shared<std::mutex>()](const HttpRequest& request,
                                                                    HttpResponse& response) {
        const auto finding = fleet.finding(request.matches[1], request.matches[2]);
        if (!finding)
            return refuse(response, 404, "there is no such finding");
        const Json preview{{"available", !explainer.key.empty()},
                           {"model", explainer.model},
                           {"url", explainer.baseUrl},
                           {"prompt", explanationPrompt(*finding)}};
        if (request.method != "POST")
            return answer(response, 200, preview);
        // So nothing is sent but what was shown, and the key is of no use for other questions.
        if (parseShallowJson(request.body) != Json::parse(jsonText({{"prompt", preview.at("prompt")}})))
            return refuse(response, 409, "the finding has changed; look at what will be sent again");
        const std::unique_lock turn(*busy, std::try_to_lock);
        if (!turn)
            return refuse(response, 429, "another explanation is on its way");
        const auto text = explainer.ask(preview.at("prompt"), [&stop] { return stop.load(); });
        text ? answer(response, 200, {{"explanation", *text}})
             : refuse(response, text.problem().code == ExitCode::BadInput ? 403 : 502, text.problem().message);
    };
    constexpr auto route = R"(/api/campaigns/(\w{1,32})/findings/(\w{1,32})/explanation)";
    server.Get(route, explain);
    server.Post(route, httplib::Server::Handler(explain));
}

} // namespace

std::optional<Problem> serveDashboard(const ServerSettings& settings, Fleet& fleet,
                                      const std::function<void(const std::string& url)>& listening,
                                      const std::atomic<bool>& stop)
{
    Origin origin{false, settings.address, settings.port};
    if (!origin.isLoopback() && settings.token.empty())
        return Problem{ExitCode::BadInput,
                       "other machines could reach " + settings.address + "; set BASQUIN_DASHBOARD_TOKEN first"};

    httplib::Server server;
    server.set_socket_options([](int socket) { // the default would share a port that is taken
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server.set_keep_alive_max_count(1); // a refused request's body must never be read as the next request
    server.set_payload_max_length(maxPushBytes);
    server.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    server.set_pre_routing_handler([&settings](const HttpRequest& request, HttpResponse& response) {
        const auto objection = objectionTo(request, settings.token);
        if (objection)
            refuse(response, objection->first, objection->second);
        return objection ? httplib::Server::HandlerResponse::Handled : httplib::Server::HandlerResponse::Unhandled;
    });
    addPage(server);
    addCampaigns(server, fleet);
    addExplanations(server, fleet, settings.explainer, stop);

    const int port = settings.port == 0                        ? server.bind_to_any_port(settings.address)
        : server.bind_to_port(settings.address, settings.port) ? settings.port
                                                               : -1;
    if (port < 0)
        return Problem{ExitCode::BadInput,
                       "cannot listen on " + origin.authority() + "; choose another with --port or --bind"};
    origin.port = static_cast<uint16_t>(port);
    auto serving = std::async(std::launch::async, [&server] { server.listen_after_bind(); });
    listening(origin.url());
    while (serving.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (stop)
            server.stop();
    }
    return std::nullopt;
}

} // namespace basquin
