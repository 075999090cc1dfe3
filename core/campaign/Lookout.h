#pragma once

#include "target/Monitor.h"
#include "target/ValveTarget.h"
#include "triage/ThreadWatch.h"

namespace basquin {

// What is known of one replica under load. For the campaign's thread.
class Lookout {
public:
    Lookout(Target& watched, ThreadWatch threadWatch, Client::Interrupt interrupt)
        : target(watched)
        , threads(std::move(threadWatch))
    {
        if (!target.handshake())
            return;
        valve.emplace(target.address(), std::move(interrupt));
        m_monitor.emplace(target.address(), Monitor::Watching::Load);
    }

    std::optional<TargetStatus> take() { return m_monitor ? m_monitor->take() : std::nullopt; }
    bool restarted() const { return m_monitor && m_monitor->forgotten(); }
    bool takeSilence() { return m_monitor && m_monitor->takeSilence(); }

    Target& target;
    ThreadWatch threads;
    std::optional<ValveClient> valve; // empty without one
    std::vector<Fault> faults;
    bool down = false;

private:
    std::optional<Monitor> m_monitor;
};

} // namespace basquin
