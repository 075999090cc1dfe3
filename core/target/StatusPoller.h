#pragma once

#include "target/ValveClient.h"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

namespace basquin {

// Asks the valve for the target's status twice a second, on a thread and a connection of its own.
class StatusPoller {
public:
    // Under load a second request waits in the target: once Tomcat's workers are jammed, no new one gets in to ask why.
    enum class Watching { Exploration, Load };

    explicit StatusPoller(const ValveAddress& address, Watching watching = Watching::Exploration);

    // The newest status since the last call, if any.
    std::optional<TargetStatus> take();
    // The coverage as of the last status, which outlasts the target.
    std::string exec() const;
    // The valve no longer knows the campaign: the target was restarted under us.
    bool forgotten() const { return m_forgotten; }
    // Whether a poll has gone unanswered since the last call.
    bool takeSilence() { return m_silent.exchange(false); }
    // Whether the last status had that request in a deadlock, or waiting for what a leak has taken.
    bool isStuckForGood(const std::string& requestId) const;

private:
    void run(const ValveAddress& address, Watching watching, const std::stop_token& stop);
    void watchFromInside(const ValveAddress& address, const std::stop_token& stop);

    mutable std::mutex m_mutex;
    std::optional<TargetStatus> m_status;
    std::string m_exec;
    std::set<std::string> m_stuck;
    std::atomic<bool> m_forgotten = false;
    std::atomic<bool> m_silent = false;
    std::atomic<bool> m_hasLooked = false;
    std::jthread m_watcher;
    std::jthread m_thread;
};

} // namespace basquin
