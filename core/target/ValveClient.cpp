#include "target/ValveClient.h"

#include "grammar/Encoding.h"
#include "http/Inflation.h"
#include "target/ProtocolJson.h"

#include <QByteArray>

#include <thread>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int protocolVersion = 1;
constexpr int misdirected = 421;
constexpr size_t triesForEachReplica = 40;
constexpr size_t triesWithAStaleProof = 5;
constexpr Duration quick = 10s;
// Analysing every class, or collecting a large heap.
constexpr Duration slow = 120s;

int64_t wholeMilliseconds(Duration duration)
{
    return std::chrono::duration_cast<std::chrono::milliseconds>(duration).count();
}

// The valve sends a stack only with the first few rows, and with the first row of each cause.
std::optional<TargetStatus> withStacks(std::optional<TargetStatus> status)
{
    if (!status)
        return status;
    std::map<std::pair<std::string, std::string>, const Stack*> byCause;
    for (ErrorCount& fault : status->faults) {
        if (!fault.exception)
            continue;
        Thrown& thrown = *fault.exception;
        const Stack* first = byCause.try_emplace({thrown.type, thrown.site}, &thrown.stack).first->second;
        if (thrown.stack.empty())
            thrown.stack = *first;
    }
    return status;
}

} // namespace

void ValveAddress::appendTokenHeader(std::string& headers) const
{
    if (!token.empty())
        prover->appendHeader(headers, token, run, Clock::now());
}

ValveClient::ValveClient(const ValveAddress& address, Client::Interrupt interrupt)
    : m_address(address)
    , m_client(address.server, std::move(interrupt))
{
}

Response& ValveClient::send(const Request& request, const std::string& headers, Duration timeout)
{
    if (m_address.pod.empty())
        return m_client.send(request, headers, timeout);
    const std::string pinned = headers + "X-Basquin-Pod: " + m_address.pod + "\r\n";
    const bool isControl = request.target.starts_with("/__basquin/");
    std::string lastPod;
    for (size_t tries = 1;; ++tries) {
        Response& response = m_client.send(request, pinned, timeout);
        const std::string* pod = response.header("X-Basquin-Valve") ? response.header("X-Basquin-Pod") : nullptr;
        const bool waited = response.failure == Failure::Timeout || response.failure == Failure::Cancelled;
        // A control route may be asked twice, so it also gets past a replica that is gone.
        if (pod ? response.status != misdirected : !isControl || waited)
            return response;
        if (tries == triesForEachReplica * m_address.balancedAmong)
            return response = {.failure = Failure::Refused, .failureDetail = "the balancer no longer leads to it"};
        if (!pod || std::exchange(lastPod, *pod) == *pod)
            m_client.disconnect(); // the balancer may choose only once for a connection
        if (tries > 2 * m_address.balancedAmong) // our own streams may be in step with its turns
            std::this_thread::sleep_for(1us * m_random.below(2000));
    }
}

void ValveClient::shiftBalancer()
{
    for (size_t turns = m_random.below(m_address.balancedAmong); turns > 0; --turns)
        m_client.send({"GET", "/__basquin/hello", {}, {}}, "", 2s);
}

const Response& ValveClient::call(const std::string& route, const std::string& query, Duration timeout,
                                  std::string body)
{
    const Request request{body.empty() ? "GET" : "POST",
                          "/__basquin/" + route + "?run=" + m_address.run + query,
                          {{"Content-Type", "application/json; charset=UTF-8"}},
                          std::move(body)};
    // A proof is stale for a replica whose clock is new to us, or when either clock has jumped, as after a suspend.
    for (size_t tries = 1;; ++tries) {
        std::string headers;
        m_address.appendTokenHeader(headers);
        const Response& response = send(request, headers, timeout);
        learnClock(response);
        const bool stale = response.status == 403 && response.body == R"({"error":"stale-proof"})";
        if (!stale || tries == triesWithAStaleProof)
            return response;
    }
}

void ValveClient::learnClock(const Response& response)
{
    const std::string* clock = response.header("X-Basquin-Clock");
    const std::string* pod = response.header("X-Basquin-Pod");
    if (clock && pod && !m_address.token.empty())
        m_address.prover->learnClock(m_address.token, *clock, *pod, Clock::now());
}

// Nothing that depends on the token is sent until the server has refused us as a valve does.
const Response& ValveClient::hello(Duration timeout)
{
    const Response& refusal = call("hello", "", timeout);
    const std::string* version = refusal.header("X-Basquin-Valve");
    const std::string* clock = refusal.header("X-Basquin-Clock");
    if (refusal.failure || refusal.status != 401 || !version || parseInteger(*version) != protocolVersion || !clock
        || m_address.token.empty() || m_address.prover->trusts())
        return refusal;
    const Response& answer =
        send({"GET", "/__basquin/hello", {}, {}}, m_address.prover->greeting(m_address.token, *clock), timeout);
    learnClock(answer);
    // Behind a balancer, the second request may have reached a replica with another clock.
    return answer.status == 403 && m_address.prover->trusts() ? call("hello", "", timeout) : answer;
}

template <typename T>
std::optional<T> ValveClient::read(const Response& response, const char* member)
{
    m_lastError.clear();
    if (response.failure || !response.header("X-Basquin-Valve"))
        return std::nullopt;
    try {
        const Json reply = parseShallowJson(response.body);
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
    const Response& response = hello(timeout);
    if (response.failure == Failure::Tls)
        return {Presence::Unreachable,
                "no secure connection to " + url + ": " + response.failureDetail
                    + "; if its certificate is your own, name the CA with --ca",
                true};
    if (response.failure == Failure::Refused || response.failure == Failure::Unreachable)
        return {Presence::Unreachable,
                "cannot reach " + url + ": " + response.failureDetail + "; is the server running?", true};
    if (response.failure)
        return {Presence::Absent, url + " does not answer: " + response.failureDetail, true};

    const std::string* version = response.header("X-Basquin-Valve");
    const std::string proxyRemedy = "; let the proxy in between pass the X-Basquin-* headers, both ways";
    if (!version && (response.body == R"({"error":"no-token"})" || response.body.starts_with(R"({"protocol":)")))
        return {Presence::Unusable, "the valve at " + url + " answered, but its headers did not arrive" + proxyRemedy};
    if (!version)
        return {Presence::Absent,
                "there is no Basquin valve at " + url + " (/__basquin/hello got " + std::to_string(response.status)
                    + "); use --war, 'basquin attach' or 'basquin instrument', and let a proxy forward /__basquin/"};
    if (parseInteger(*version) != protocolVersion)
        return {Presence::Unusable,
                "the valve at " + url + " speaks protocol " + elided(*version, 8) + " and this driver "
                    + std::to_string(protocolVersion) + "; install the basquin-valve.jar of this release there"};
    const auto handshake = read<Handshake>(response);
    if (m_address.token.empty())
        return {Presence::NoToken, "the valve at " + url + " needs its token; set BASQUIN_TOKEN"};
    if (!response.header("X-Basquin-Clock"))
        return {Presence::Unusable,
                "the valve at " + url
                    + " is older than this driver, and would need the token itself sent; upgrade the valve to the "
                      "basquin-valve.jar of this release, and let any proxy pass X-Basquin-Clock"};
    if (handshake && m_address.prover->trusts())
        return {.pod = handshake->pod};
    if (handshake)
        return {Presence::Unusable,
                url + " answers as a valve, but does not prove that it has the token; check the URL"};
    if (m_lastError == "stale-proof")
        return {Presence::Unusable, "the clocks of the replicas at " + url + " are too far apart; set them right"};
    if (m_lastError == "no-token")
        return {Presence::Unusable, "the token did not reach the valve at " + url + proxyRemedy};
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
              {"load", options.load},
              {"trace", options.trace},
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

std::optional<std::string> ValveClient::describe()
{
    return read<std::string>(call("describe", "&path=" + percentEncoded(m_address.server->origin().basePath), slow),
                             "openapi");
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

std::vector<std::string> pathsOf(const Steps& steps)
{
    constexpr size_t maxPaths = 256;
    std::set<std::string> paths;
    for (const auto& step : steps) {
        const Part& first = step->target.front();
        if (first.kind != Part::Kind::Capture && paths.size() < maxPaths)
            paths.emplace(first.kind == Part::Kind::Literal ? splitOnce(first.text, '?').first : "/");
    }
    return {paths.begin(), paths.end()};
}

std::optional<Stall> ValveClient::abandon(const std::string& requestId)
{
    return read<Stall>(call("abandon", "&id=" + requestId, 3s));
}

std::optional<TargetStatus> ValveClient::status(bool withProcessors)
{
    return withStacks(read<TargetStatus>(call("status", withProcessors ? "&processors" : "", quick)));
}

std::optional<TargetStatus> ValveClient::watchForStuckWorkers()
{
    return withStacks(read<TargetStatus>(call("watch", "", slow), "status"));
}

std::optional<LoadProfile> ValveClient::profile(std::optional<Duration> nextAfter)
{
    const std::string query = nextAfter ? "&nextMs=" + std::to_string(wholeMilliseconds(*nextAfter)) : "";
    return read<LoadProfile>(call("profile", query, quick), "profile");
}

bool ValveClient::beginRaceHunt(const RaceHuntOptions& options)
{
    Json body{{"packages", options.packages}, {"holds", options.holds}, {"forMs", options.forMs}};
    if (!options.method.empty())
        body.update({{"method", options.method}, {"type", options.type}});
    return read<bool>(call("race-hunt", "", slow, jsonText(body)), "begun").has_value();
}

std::optional<RaceReport> ValveClient::races(int focusRoute)
{
    return read<RaceReport>(call("races", "&focus=" + std::to_string(focusRoute), quick));
}

std::optional<RaceReport> ValveClient::endRaceHunt()
{
    return read<RaceReport>(call("races", "&end", slow));
}

std::optional<Gauges> ValveClient::gauges(Collect collect)
{
    return read<Gauges>(call("gauges",
                             collect == Collect::No                      ? ""
                                 : collect == Collect::Yes               ? "&collect"
                                 : collect == Collect::AndExpireSessions ? "&collect&expire"
                                                                         : "&collect&expire&once",
                             slow / 4));
}

std::optional<std::vector<WeightedStack>> ValveClient::retainedSites()
{
    return read<std::vector<WeightedStack>>(call("retained", "", slow), "sites");
}

void ValveClient::beginHunt()
{
    call("hunt", "", quick);
}

std::optional<std::vector<Holder>> ValveClient::holders(bool ofHuntOnly)
{
    return read<std::vector<Holder>>(call("holders", ofHuntOnly ? "&hunt" : "", slow), "holders");
}

std::optional<int64_t> ValveClient::threadsRunningIn(const std::string& site)
{
    return read<int64_t>(call("running", "&site=" + percentEncoded(site), quick), "threads");
}

std::optional<std::string> ValveClient::exec()
{
    return read<std::string>(call("exec", "", quick), "exec");
}

void ValveClient::merge(const std::string& exec)
{
    call("merge", "", quick, jsonText({{"exec", exec}}));
}

std::optional<int64_t> ValveClient::countTogetherWith(const std::string& exec)
{
    return read<int64_t>(call("count", "", slow, jsonText({{"exec", exec}})), "covered");
}

std::optional<std::string> ValveClient::xmlReport()
{
    constexpr size_t mostBytes = 1 << 30;
    const auto packed = read<std::string>(call("xml", "&gzip", slow), "gzip");
    if (!packed)
        return std::nullopt;
    Inflated xml = inflated(QByteArray::fromBase64(QByteArray::fromStdString(*packed)).toStdString(), mostBytes);
    return xml.outcome == Inflated::Outcome::Whole ? std::optional(std::move(xml.bytes)) : std::nullopt;
}

} // namespace basquin
