#pragma once

#include "target/ValveClient.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace basquin {

// Asks the valve for the target's status twice a second, on a thread and a connection of its own.
class Monitor {
public:
    explicit Monitor(const ValveAddress& address);

    // The newest status since the last call, if any.
    std::optional<TargetStatus> take();
    // The coverage as of the last status, which outlasts the target.
    std::string exec() const;
    // The valve no longer knows the campaign: the target was restarted under us.
    bool forgotten() const { return m_forgotten; }

private:
    void run(const ValveAddress& address, const std::stop_token& stop);

    mutable std::mutex m_mutex;
    std::optional<TargetStatus> m_status;
    std::string m_exec;
    std::atomic<bool> m_forgotten = false;
    std::jthread m_thread;
};

} // namespace basquin
