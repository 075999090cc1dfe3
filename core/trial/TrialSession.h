#pragma once

#include "model/RouteTable.h"
#include "target/ValveTarget.h"
#include "trial/Trial.h"

namespace basquin {

// Fires one recipe at a time for a grammar's author. The target stays up between trials, so only the first waits for
// Tomcat, and coverage is new only once. Use it from one thread.
class TrialSession {
public:
    explicit TrialSession(Client::Interrupt interrupt)
        : m_interrupt(std::move(interrupt))
    {
    }

    // With an empty cookie jar. `given` overrides the process's environment. A login on its own is tried on the
    // grammar's pages.
    Result<Trial> fire(const TargetSettings& target, const Grammar& grammar, const Recipe& recipe,
                       const Environment& given, Duration timeout);
    void close() { m_target.reset(); }

private:
    std::optional<Problem> connect(const TargetSettings& target, const Grammar& grammar, Duration timeout);

    Client::Interrupt m_interrupt;
    TargetSettings m_settings;
    std::unique_ptr<ValveTarget> m_target;
    Duration m_timeout{};
    RouteTable m_routes;
};

} // namespace basquin
