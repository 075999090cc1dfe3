#include "target/Target.h"

#include "common/Files.h"
#include "target/Token.h"

namespace basquin {

Result<std::unique_ptr<Target>> Target::open(TargetSettings settings, RunOptions options, Valve valve,
                                             Client::Interrupt interrupt)
{
    std::unique_ptr<Target> target(new Target);
    target->m_settings = std::move(settings);
    target->m_options = std::move(options);
    target->m_valve = valve;
    target->m_interrupt = std::move(interrupt);
    if (auto problem = target->connect())
        return *problem;
    return target;
}

Target::~Target()
{
    if (m_handshake && !launched())
        ValveClient(m_address).end();
}

std::optional<Problem> Target::connect()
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
    const auto origin = parseOrigin(launched() ? m_tomcat->url() : m_settings.url);
    if (!origin)
        return origin.problem();
    if (!origin->isLoopback() && !m_settings.allowRemote)
        return Problem{ExitCode::BadInput,
                       origin->host
                           + " is not this machine, and a campaign writes to its target and loads it; "
                             "add --allow-remote if it is yours to test"};
    const auto server = Server::resolve(*origin, m_settings.caFile);
    if (!server)
        return server.problem();
    m_address = {*server, *token, randomWord(10)};

    ValveClient valve(m_address, m_interrupt);
    const auto greeting = valve.greet(std::max<Duration>(m_options.timeout, std::chrono::seconds(launched() ? 30 : 2)));
    using Presence = ValveClient::Presence;
    if (m_valve == Valve::Optional
        && (greeting.presence == Presence::Absent || greeting.presence == Presence::NoToken)) {
        m_noValveReason =
            greeting.presence == Presence::Absent ? "the target has no valve" : "BASQUIN_TOKEN is not set";
        m_address.token.clear();
        return std::nullopt;
    }
    if (greeting.presence != Presence::Present)
        return Problem{ExitCode::Untrustworthy, greeting.problem};

    RunOptions options = m_options;
    for (std::string& path : options.paths)
        path.insert(0, origin->basePath);
    auto handshake = valve.begin(options);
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
    Client client(m_address.server, m_interrupt);
    const Response& response = client.send({"GET", "/__basquin/hello", {}, {}}, "",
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
    return connect();
}

} // namespace basquin
