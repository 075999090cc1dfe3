#include "target/ValveTarget.h"

#include "common/Files.h"
#include "target/Replicas.h"
#include "target/Token.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t logTailBytes = 16384;
constexpr size_t triesPastALostReplica = 60;
constexpr Duration streamEndPatience = std::chrono::milliseconds(500);
// A campaign that is stopped still reads its last status and its coverage.
constexpr Duration patienceOnceStopped = std::chrono::seconds(5);

} // namespace

ValveTarget::ValveTarget(TargetSettings settings, RunOptions options, Valve valve, Client::Interrupt stopped)
    : m_settings(std::move(settings))
    , m_options(std::move(options))
    , m_need(valve)
    , m_stopped(std::move(stopped))
{
    m_facts.launched = m_settings.url.empty();
}

Result<std::vector<std::unique_ptr<ValveTarget>>> ValveTarget::openAll(const TargetSettings& settings,
                                                                       const RunOptions& options, Valve valve,
                                                                       const Client::Interrupt& stopped)
{
    const auto make = [&] { return std::unique_ptr<ValveTarget>(new ValveTarget(settings, options, valve, stopped)); };
    auto first = make();
    const auto replicas = first->locate();
    if (!replicas)
        return replicas.problem();
    const std::string run = randomWord(10); // the same in all, since load goes wherever a balancer sends it
    std::vector<std::unique_ptr<ValveTarget>> targets;
    for (const Replica& replica : *replicas) {
        ValveTarget& target = *targets.emplace_back(first ? std::exchange(first, nullptr) : make());
        if (auto problem = target.begin(replica, run))
            return *problem;
        const TargetFacts& lead = targets.front()->facts();
        if (lead.handshake && target.facts().handshake->total != lead.handshake->total)
            return Problem{
                ExitCode::Untrustworthy,
                "the replicas " + lead.name + " and " + replica.name
                    + " have different classes, so their coverage cannot be merged; give all the same build and agent"};
    }
    return targets;
}

Result<std::unique_ptr<ValveTarget>> ValveTarget::open(const TargetSettings& settings, const RunOptions& options,
                                                       Valve valve, const Client::Interrupt& stopped,
                                                       const std::vector<std::string>& preferred)
{
    std::unique_ptr<ValveTarget> target(new ValveTarget(settings, options, valve, stopped));
    const auto replicas = target->locate();
    if (!replicas)
        return replicas.problem();
    const auto wanted = std::ranges::find_first_of(*replicas, preferred, {}, &Replica::name);
    if (auto problem = target->begin(wanted == replicas->end() ? replicas->front() : *wanted, randomWord(10)))
        return *problem;
    return target;
}

ValveTarget::~ValveTarget()
{
    m_poller.reset();
    if (m_facts.handshake && !m_facts.launched)
        ValveClient(m_address).end();
}

// A grammar that was recorded or imported may already have the context path that we have only just found.
std::string ValveTarget::launchedUrl() const
{
    const std::string url = m_tomcat->url();
    const size_t context = std::min(url.find('/', std::string_view("http://").size()), url.size());
    const auto hasContext = [&](const std::string& path) {
        return (path + "/").starts_with(url.substr(context) + "/");
    };
    const bool inPaths = m_settings.tomcat.contextPath.empty() && !m_options.paths.empty()
        && std::ranges::all_of(m_options.paths, hasContext);
    return inPaths ? url.substr(0, context) : url;
}

Result<std::vector<Replica>> ValveTarget::locate()
{
    const auto token = m_facts.launched ? randomWord(32) : readToken();
    if (!token)
        return token.problem();
    if (m_facts.launched) {
        auto tomcat = Tomcat::launch(m_settings.tomcat, *token, m_stopped);
        if (!tomcat)
            return tomcat.problem();
        m_tomcat = std::move(*tomcat);
    }
    return findReplicas(m_facts.launched ? std::vector{launchedUrl()} : m_settings.urls(), m_settings, *token, m_need,
                        std::max<Duration>(m_options.timeout, std::chrono::seconds(m_facts.launched ? 30 : 2)),
                        m_stopped);
}

std::optional<Problem> ValveTarget::begin(const Replica& replica, const std::string& run)
{
    m_address = replica.address;
    m_address.run = run;
    m_facts = {replica.name, m_address.server->origin(), m_facts.launched,
               std::nullopt, replica.noValveReason,      replica.silentAddresses};
    m_valve = std::make_unique<ValveClient>(m_address, [this] { return givesUp(); });
    m_valve->client().whileWaiting([this] {
        if (m_waiting && m_waiting->showProgress)
            m_waiting->showProgress();
    });
    limitBodies(m_maxBodyBytes);
    if (!replica.noValveReason.empty())
        return std::nullopt;
    RunOptions options = m_options;
    for (std::string& path : options.paths)
        path.insert(0, m_facts.origin.basePath);
    auto handshake = ValveClient(m_address, m_stopped).begin(options);
    if (!handshake)
        return handshake.problem();
    m_facts.handshake = *handshake;
    if (m_watching)
        poll(*m_watching);
    return std::nullopt;
}

std::optional<Problem> ValveTarget::beginAnother(const RunOptions& options, const std::string& run)
{
    m_poller.reset();
    m_watching.reset();
    control().end();
    m_options = options;
    return begin({m_address, m_facts.name, m_facts.noValveReason, m_facts.silentAddresses}, run);
}

void ValveTarget::poll(StatusPoller::Watching watching)
{
    m_watching = watching;
    if (m_facts.handshake)
        m_poller = std::make_unique<StatusPoller>(m_address, watching);
}

void ValveTarget::limitBodies(size_t maxBytes)
{
    m_valve->client().limitBodies(m_maxBodyBytes = maxBytes);
}

std::optional<Problem> ValveTarget::restart()
{
    if (std::string exec = polledCoverage(); !exec.empty())
        m_options.exec = std::move(exec);
    m_options.resumed = false;
    m_poller.reset();
    m_logBeforeRestart = m_tomcat->process().logTail(logTailBytes);
    m_tomcat.reset();
    const auto replicas = locate();
    return replicas ? begin(replicas->front(), randomWord(10)) : replicas.problem();
}

std::string ValveTarget::logTail() const
{
    return m_logBeforeRestart + (m_tomcat ? m_tomcat->process().logTail(logTailBytes) : "");
}

ValveClient& ValveTarget::control()
{
    m_controlCallBegan = Clock::now();
    return *m_valve;
}

bool ValveTarget::givesUp() const
{
    if (!m_waiting)
        return m_stopped && m_stopped() && Clock::now() - m_controlCallBegan > patienceOnceStopped;
    return (m_stopped && m_stopped()) || (m_waiting->givesUp && m_waiting->givesUp())
        || (m_poller && m_poller->isStuckForGood(m_inFlight));
}

std::optional<TargetStatus> ValveTarget::status()
{
    return m_facts.handshake ? control().status() : std::nullopt;
}

std::optional<LoadProfile> ValveTarget::profile(std::optional<Duration> nextAfter)
{
    return m_facts.handshake ? control().profile(nextAfter) : std::nullopt;
}

std::optional<Check> ValveTarget::beginRaceHunt(const RaceHuntOptions& options)
{
    if (control().beginRaceHunt(options))
        return std::nullopt;
    if (m_valve->lastError() == "busy")
        return Check::off("another campaign was hunting races in that JVM", "Read its results, or run again alone.");
    return Check::incomplete("the valve could not begin the hunt for races: "
                             + (m_valve->lastError().empty() ? "it did not answer" : m_valve->lastError()));
}

Result<std::optional<Stall>> ValveTarget::abandon(const std::string& requestId)
{
    auto stall = m_facts.handshake ? control().abandon(requestId) : std::nullopt;
    if (!stall && m_valve->lastError().empty())
        return Problem{ExitCode::Untrustworthy, "no valve answered"};
    return stall;
}

std::optional<std::string> ValveTarget::whyDown()
{
    if (m_poller && m_poller->forgotten())
        return "it was restarted";
    ValveClient valve(m_address, m_stopped);
    std::string headers;
    if (!m_address.pod.empty())
        m_address.appendTokenHeader(headers);
    const Response& response = valve.send({"GET", "/__basquin/hello", {}, {}}, headers,
                                          std::max<Duration>(m_options.timeout / 2, std::chrono::seconds(2)));
    // A proxy answers for a server that is gone.
    const bool answered = !response.failure && (!m_facts.handshake || response.header("X-Basquin-Valve"));
    if (answered || response.failure == Failure::Cancelled || response.failure == Failure::DriverLimit)
        return std::nullopt;
    if (const auto code = m_tomcat ? m_tomcat->process().exitCode(500) : std::nullopt)
        return "its JVM ended with code " + std::to_string(*code);
    if (!m_facts.handshake && response.failure != Failure::Refused && response.failure != Failure::Unreachable)
        return std::nullopt; // without a valve, nothing says how it should answer that path
    return response.failure ? response.failureDetail
                            : "something else answers in its place, with " + std::to_string(response.status);
}

void ValveTarget::send(Exchange& exchange, std::string_view option, const Waiting& waiting)
{
    m_waiting = &waiting;
    size_t tries = 0;
    do
        sendOnce(exchange, option);
    while (!m_address.pod.empty() && wasLostInBalancer(exchange) && ++tries < triesPastALostReplica);
    m_waiting = nullptr;
}

void ValveTarget::sendOnce(Exchange& exchange, std::string_view option)
{
    exchange.id = m_address.run + "-" + std::to_string(++m_requestCount);
    std::string headers;
    if (m_facts.handshake) {
        m_address.appendTokenHeader(headers);
        headers.append("X-Basquin-Req: ").append(exchange.id);
        headers.append("\r\nX-Basquin-Opt: route=").append(std::to_string(exchange.route));
        headers.append(option.empty() ? "" : ";").append(option).append("\r\n");
    }
    m_inFlight = exchange.id;
    const Instant start = Clock::now();
    exchange.response = std::move(m_valve->send(exchange.request, headers, m_options.timeout));
    exchange.roundTrip = Clock::now() - start;
    m_inFlight.clear();
    // There is no use in waiting out its time.
    if (exchange.response.failure == Failure::Cancelled && m_poller && m_poller->isStuckForGood(exchange.id))
        exchange.response.failure = Failure::Timeout;
    if (m_facts.handshake)
        fetchMeasurement(exchange);
}

// Only our replica would have served it, so one that never got there can be sent again, even a write.
bool ValveTarget::wasLostInBalancer(Exchange& exchange)
{
    Response& response = exchange.response;
    if (exchange.cost || exchange.stall || response.failure == Failure::Refused
        || response.failure == Failure::Cancelled || (!response.failure && response.status < 502))
        return false;
    if (response.failure == Failure::Timeout)
        exchange.cost = m_valve->result(exchange.id, {});
    const bool neverArrived = m_valve->lastError() == "unknown-id";
    if (!response.failure) // the status is the balancer's, not the application's
        response = {.failure = Failure::Reset,
                    .failureDetail = "the balancer answered " + std::to_string(response.status)};
    if (neverArrived)
        m_valve->shiftBalancer();
    return neverArrived;
}

// Its request ends when a write fails, if at all, and neither that wait nor that failure is the application's fault.
void ValveTarget::measureStream(Exchange& exchange)
{
    exchange.cost = m_valve->result(exchange.id, streamEndPatience);
    if (!exchange.cost)
        return void(m_valve->abandon(exchange.id));
    exchange.cost->ns = std::min(exchange.cost->ns, std::chrono::nanoseconds(exchange.roundTrip).count());
    exchange.cost->exception.reset();
}

void ValveTarget::fetchMeasurement(Exchange& exchange)
{
    const Response& response = exchange.response;
    if (response.failure == Failure::Timeout) {
        exchange.stall = m_valve->abandon(exchange.id);
        return;
    }
    if (response.failure == Failure::Cancelled || response.failure == Failure::Refused)
        return;
    if (response.leftStreaming)
        return measureStream(exchange);
    const std::string* header = response.failure ? nullptr : response.header("X-Basquin-Cost");
    exchange.cost = header ? parseCostHeader(*header) : std::nullopt;
    if (exchange.cost)
        return;
    exchange.cost = m_valve->result(
        exchange.id, std::max<Duration>(m_options.timeout - exchange.roundTrip, std::chrono::seconds(1)));
    if (exchange.cost)
        return;
    if (m_valve->lastError() == "still-running") // it has answered, and is still at work
        exchange.stall = m_valve->abandon(exchange.id);
    else if (m_valve->lastError() == "unknown-id")
        exchange.rejected =
            !response.failure && (response.status == 400 || response.status == 414 || response.status == 431);
    else if (givesUp())
        exchange.response.failure = Failure::Cancelled;
}

} // namespace basquin
