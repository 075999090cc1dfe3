#pragma once

#include "target/Tomcat.h"
#include "target/ValveClient.h"

namespace basquin {

struct TargetSettings {
    std::string url; // empty when we launch it
    TomcatSettings tomcat;
    std::string caFile;
    bool allowRemote = false;
};

// The server under test, ours or someone else's, and one campaign's standing with its valve.
class Target {
public:
    enum class Valve { Required, Optional };

    static Result<std::unique_ptr<Target>> open(TargetSettings settings, RunOptions options, Valve valve,
                                                Client::Interrupt interrupt);
    ~Target();

    // Changes with a restart. The token is empty without a valve.
    const ValveAddress& address() const { return m_address; }
    const Origin& origin() const { return m_address.server->origin(); }
    // Empty without a valve, and noValveReason() says why.
    const std::optional<Handshake>& handshake() const { return m_handshake; }
    const std::string& noValveReason() const { return m_noValveReason; }
    bool launched() const { return m_settings.url.empty(); }
    std::string logTail() const;

    // Why it no longer answers; empty if it does.
    std::optional<std::string> whyDown();
    // Restarts a Tomcat of ours and begins the campaign there again, from this coverage.
    std::optional<Problem> restart(const std::string& exec);

private:
    Target() = default;
    std::optional<Problem> connect();

    TargetSettings m_settings;
    RunOptions m_options;
    Valve m_valve = Valve::Required;
    Client::Interrupt m_interrupt;
    std::unique_ptr<Tomcat> m_tomcat;
    ValveAddress m_address;
    std::optional<Handshake> m_handshake;
    std::string m_noValveReason;
};

} // namespace basquin
