#include "target/ValveClient.h"

#include "grammar/Encoding.h"
#include "target/ProtocolJson.h"

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int protocolVersion = 1;
constexpr Duration quick = 10s;
// Analysing every class, or collecting a large heap.
constexpr Duration slow = 120s;

int64_t wholeMilliseconds(Duration duration)
{
    return std::chrono::duration_cast<std::chrono::milliseconds>(duration).count();
}

} // namespace

ValveClient::ValveClient(const ValveAddress& address, Client::Interrupt interrupt)
    : m_address(address)
    , m_client(address.server, std::move(interrupt))
{
}

const Response& ValveClient::call(const std::string& route, const std::string& query, Duration timeout,
                                  std::string body)
{
    const Request request{body.empty() ? "GET" : "POST",
                          "/__basquin/" + route + "?run=" + m_address.run + query,
                          {{"Content-Type", "application/json; charset=UTF-8"}},
                          std::move(body)};
    return m_client.send(request, m_address.token.empty() ? "" : "X-Basquin-Token: " + m_address.token + "\r\n",
                         timeout);
}

template <typename T>
std::optional<T> ValveClient::read(const Response& response, const char* member)
{
    m_lastError.clear();
    if (response.failure || !response.header("X-Basquin-Valve"))
        return std::nullopt;
    try {
        const Json reply = Json::parse(response.body);
        if (response.status == 200)
            return (member ? reply.at(member) : reply).get<T>();
        m_lastError = reply.value("error", "") + (reply.contains("detail") ? ": " + reply.value("detail", "") : "");
    } catch (const Json::exception&) {
        m_lastError = "its reply cannot be read";
    }
    return std::nullopt;
}

ValveClient::Greeting ValveClient::greet(Duration timeout)
{
    const std::string url = m_address.server->origin().url();
    const Response& response = call("hello", "", timeout);
    if (response.failure == Failure::Tls)
        return {Presence::Unreachable,
                "no secure connection to " + url + ": " + response.failureDetail
                    + "; if its certificate is your own, name the CA with --ca"};
    if (response.failure == Failure::Refused || response.failure == Failure::Unreachable)
        return {Presence::Unreachable,
                "cannot reach " + url + ": " + response.failureDetail + "; is the server running?"};
    if (response.failure)
        return {Presence::Absent, url + " does not answer: " + response.failureDetail};

    const std::string* version = response.header("X-Basquin-Valve");
    if (!version)
        return {Presence::Absent,
                "there is no Basquin valve at " + url + " (/__basquin/hello got " + std::to_string(response.status)
                    + "); start the application with 'basquin serve' or --war, or "
                      "install the valve as docs/targets.md shows"};
    if (parseInteger(*version) != protocolVersion)
        return {Presence::Unusable,
                "the valve at " + url + " speaks protocol " + elided(*version, 8) + " and this driver "
                    + std::to_string(protocolVersion) + "; install the basquin-valve.jar of this release there"};
    if (read<Handshake>(response))
        return {};
    if (m_address.token.empty())
        return {Presence::NoToken, "the valve at " + url + " needs its token; set BASQUIN_TOKEN"};
    if (m_lastError == "no-token")
        return {Presence::Unusable,
                "the token did not reach the valve at " + url
                    + "; let the proxy in between pass the X-Basquin-* headers"};
    if (m_lastError == "token-not-configured")
        return {Presence::Unusable,
                "the valve at " + url + " has no token; set BASQUIN_TOKEN for Tomcat and restart it"};
    return {Presence::Unusable,
            "the valve at " + url + " refused the token; set BASQUIN_TOKEN to the one that Tomcat has"};
}

Result<Handshake> ValveClient::begin(const RunOptions& options)
{
    Json body{{"latencyMs", options.latencyMs},
              {"heapKb", options.heapKb},
              {"threads", options.threads},
              {"timeoutMs", wholeMilliseconds(options.timeout)},
              {"keepSessions", options.keepSessions},
              {"coverage", options.coverage},
              {"paths", options.paths},
              {"resumed", options.resumed}};
    if (!options.exec.empty())
        body["exec"] = options.exec;
    const Response& response = call("begin", "", slow, jsonText(body));
    if (auto handshake = read<Handshake>(response))
        return *handshake;
    return Problem{ExitCode::Untrustworthy,
                   "the valve could not begin the campaign: "
                       + (response.failure ? response.failureDetail : m_lastError)};
}

void ValveClient::end()
{
    call("end", "", 2s);
}

std::optional<Measurement> ValveClient::result(const std::string& requestId, Duration wait)
{
    return read<Measurement>(
        call("result", "&id=" + requestId + "&waitMs=" + std::to_string(wholeMilliseconds(wait)), wait + quick));
}

std::optional<Stall> ValveClient::abandon(const std::string& requestId)
{
    return read<Stall>(call("abandon", "&id=" + requestId, 3s));
}

std::optional<TargetStatus> ValveClient::status(Duration wait)
{
    return read<TargetStatus>(call("status", "&waitMs=" + std::to_string(wholeMilliseconds(wait)), quick));
}

std::optional<Gauges> ValveClient::gauges(Collect collect)
{
    return read<Gauges>(call("gauges",
                             collect == Collect::No        ? ""
                                 : collect == Collect::Yes ? "&collect"
                                                           : "&collect&expire",
                             slow / 4));
}

std::optional<std::vector<WeightedStack>> ValveClient::retainedSites()
{
    return read<std::vector<WeightedStack>>(call("retained", "", slow), "sites");
}

std::optional<int64_t> ValveClient::threadsRunningIn(const std::string& site)
{
    return read<int64_t>(call("running", "&site=" + percentEncoded(site), quick), "threads");
}

std::optional<std::string> ValveClient::exec()
{
    return read<std::string>(call("exec", "", quick), "exec");
}

std::optional<std::string> ValveClient::xmlReport()
{
    return read<std::string>(call("xml", "", slow), "xml");
}

} // namespace basquin
