#pragma once

#include "target/Target.h"
#include "triage/ThreadWatch.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace basquin {

// Watches one replica under load. Its poll waits in the target, not here: once load has jammed Tomcat's workers, no new
// request gets in to ask why.
class Lookout {
public:
    Lookout(Target& watched, ThreadWatch threadWatch, Client::Interrupt interrupt);

    // The newest status since the last call, if any.
    std::optional<TargetStatus> take();
    bool restarted() const { return m_restarted; }
    // Whether a poll has gone unanswered since the last call.
    bool takeSilence() { return m_silent.exchange(false); }

    // These are for the campaign's thread.
    Target& target;
    ThreadWatch threads;
    std::optional<ValveClient> valve; // empty without one
    std::vector<Fault> faults;
    bool down = false;

private:
    void poll(const ValveAddress& address, const std::stop_token& stop);

    std::mutex m_mutex;
    std::optional<TargetStatus> m_status;
    std::atomic<bool> m_restarted = false;
    std::atomic<bool> m_silent = false;
    std::jthread m_thread;
};

} // namespace basquin
