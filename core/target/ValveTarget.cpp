#include "target/ValveTarget.h"

#include "common/Files.h"
#include "target/Replicas.h"
#include "target/Token.h"

#include <algorithm>

namespace basquin {

Target::Target(TargetSettings settings, RunOptions options, Valve valve, Client::Interrupt interrupt)
    : m_settings(std::move(settings))
    , m_options(std::move(options))
    , m_valve(valve)
    , m_interrupt(std::move(interrupt))
{
}

Result<Targets> Target::openAll(const TargetSettings& settings, const RunOptions& options, Valve valve,
                                const Client::Interrupt& interrupt)
{
    const auto make = [&] { return std::unique_ptr<Target>(new Target(settings, options, valve, interrupt)); };
    auto first = make();
    const auto replicas = first->locate();
    if (!replicas)
        return replicas.problem();
    const std::string run = randomWord(10); // the same in all, since load goes wherever a balancer sends it
    Targets targets;
    for (const Replica& replica : *replicas) {
        Target& target = *targets.emplace_back(first ? std::exchange(first, nullptr) : make());
        if (auto problem = target.begin(replica, run))
            return *problem;
        if (target.m_handshake && target.m_handshake->total != targets.front()->m_handshake->total)
            return Problem{
                ExitCode::Untrustworthy,
                "the replicas " + targets.front()->name() + " and " + target.name()
                    + " have different classes, so their coverage cannot be merged; give all the same build and agent"};
    }
    return targets;
}

Result<std::unique_ptr<Target>> Target::open(const TargetSettings& settings, const RunOptions& options, Valve valve,
                                             const Client::Interrupt& interrupt,
                                             const std::vector<std::string>& preferred)
{
    std::unique_ptr<Target> target(new Target(settings, options, valve, interrupt));
    const auto replicas = target->locate();
    if (!replicas)
        return replicas.problem();
    const auto wanted = std::ranges::find_first_of(*replicas, preferred, {}, &Replica::name);
    if (auto problem = target->begin(wanted == replicas->end() ? replicas->front() : *wanted, randomWord(10)))
        return *problem;
    return target;
}

Target::~Target()
{
    if (m_handshake && !launched())
        ValveClient(m_address).end();
}

Result<std::vector<Replica>> Target::locate()
{
    const auto token = launched() ? randomWord(32) : readToken();
    if (!token)
        return token.problem();
    if (launched()) {
        auto tomcat = Tomcat::launch(m_settings.tomcat, *token, m_interrupt);
        if (!tomcat)
            return tomcat.problem();
        m_tomcat = std::move(*tomcat);
    }
    return findReplicas(launched() ? std::vector{m_tomcat->url()} : m_settings.urls(), m_settings, *token, m_valve,
                        std::max<Duration>(m_options.timeout, std::chrono::seconds(launched() ? 30 : 2)), m_interrupt);
}

std::optional<Problem> Target::begin(const Replica& replica, const std::string& run)
{
    m_address = replica.address;
    m_address.run = run;
    m_name = replica.name;
    m_silentAddresses = replica.silentAddresses;
    m_noValveReason = replica.noValveReason;
    if (!m_noValveReason.empty())
        return std::nullopt;
    RunOptions options = m_options;
    for (std::string& path : options.paths)
        path.insert(0, origin().basePath);
    auto handshake = ValveClient(m_address, m_interrupt).begin(options);
    if (!handshake)
        return handshake.problem();
    m_handshake = *handshake;
    return std::nullopt;
}

std::string Target::logTail() const
{
    return m_tomcat ? m_tomcat->process().logTail(16384) : "";
}

std::optional<std::string> Target::whyDown()
{
    ValveClient valve(m_address, m_interrupt);
    std::string headers;
    if (!m_address.pod.empty())
        m_address.appendTokenHeader(headers);
    const Response& response = valve.send({"GET", "/__basquin/hello", {}, {}}, headers,
                                          std::max<Duration>(m_options.timeout / 2, std::chrono::seconds(2)));
    // A proxy answers for a server that is gone.
    const bool answered = !response.failure && (!m_handshake || response.header("X-Basquin-Valve"));
    if (answered || response.failure == Failure::Cancelled || response.failure == Failure::DriverLimit)
        return std::nullopt;
    if (const auto code = m_tomcat ? m_tomcat->process().exitCode(500) : std::nullopt)
        return "its JVM ended with code " + std::to_string(*code);
    if (!m_handshake && response.failure != Failure::Refused && response.failure != Failure::Unreachable)
        return std::nullopt; // without a valve, nothing says how it should answer that path
    return response.failure ? response.failureDetail
                            : "something else answers in its place, with " + std::to_string(response.status);
}

std::optional<Problem> Target::restart(const std::string& exec)
{
    m_tomcat.reset();
    m_options.exec = exec;
    m_options.resumed = false;
    const auto replicas = locate();
    return replicas ? begin(replicas->front(), randomWord(10)) : replicas.problem();
}

} // namespace basquin
