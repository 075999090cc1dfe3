#pragma once

#include "target/TargetSettings.h"
#include "target/ValveClient.h"

namespace basquin {

class Target;
struct Replica;
using Targets = std::vector<std::unique_ptr<Target>>;

// The server under test, ours or someone else's, and one campaign's standing with its valve.
class Target {
public:
    enum class Valve { Required, Optional };

    // One for each replica, and so at least one.
    static Result<Targets> openAll(const TargetSettings& settings, const RunOptions& options, Valve valve,
                                   const Client::Interrupt& interrupt);
    // One replica: the first of those preferred that is still there, or else any.
    static Result<std::unique_ptr<Target>> open(const TargetSettings& settings, const RunOptions& options, Valve valve,
                                                const Client::Interrupt& interrupt,
                                                const std::vector<std::string>& preferred = {});
    ~Target();

    // Changes with a restart. The token is empty without a valve.
    const ValveAddress& address() const { return m_address; }
    const Origin& origin() const { return m_address.server->origin(); }
    // Empty without a valve, and noValveReason() says why.
    const std::optional<Handshake>& handshake() const { return m_handshake; }
    const std::string& noValveReason() const { return m_noValveReason; }
    const std::string& name() const { return m_name; }
    // Those of its host name at which no valve answered.
    const std::vector<std::string>& silentAddresses() const { return m_silentAddresses; }
    bool launched() const { return m_settings.url.empty(); }
    std::string logTail() const;

    // Why it no longer answers; empty if it does.
    std::optional<std::string> whyDown();
    // Restarts a Tomcat of ours and begins the campaign there again, from this coverage.
    std::optional<Problem> restart(const std::string& exec);

private:
    Target(TargetSettings settings, RunOptions options, Valve valve, Client::Interrupt interrupt);
    // Launches Tomcat first, if it is ours.
    Result<std::vector<Replica>> locate();
    std::optional<Problem> begin(const Replica& replica, const std::string& run);

    TargetSettings m_settings;
    RunOptions m_options;
    Valve m_valve = Valve::Required;
    Client::Interrupt m_interrupt;
    std::unique_ptr<Tomcat> m_tomcat;
    ValveAddress m_address;
    std::optional<Handshake> m_handshake;
    std::string m_noValveReason;
    std::string m_name;
    std::vector<std::string> m_silentAddresses;
};

} // namespace basquin
