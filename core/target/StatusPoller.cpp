#include "target/StatusPoller.h"

#include "model/Kind.h"

#include <condition_variable>

namespace basquin {

StatusPoller::StatusPoller(const ValveAddress& address, Watching watching)
    : m_thread([this, address, watching](const std::stop_token& stop) { run(address, watching, stop); })
{
    // The load could take every worker while the first poll is still connecting.
    if (watching == Watching::Load)
        m_hasLooked.wait(false);
}

std::optional<TargetStatus> StatusPoller::take()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_status, std::nullopt);
}

std::string StatusPoller::exec() const
{
    const std::lock_guard lock(m_mutex);
    return m_exec;
}

bool StatusPoller::isStuckForGood(const std::string& requestId) const
{
    const std::lock_guard lock(m_mutex);
    return m_stuck.contains(requestId);
}

void StatusPoller::run(const ValveAddress& address, Watching watching, const std::stop_token& stop)
{
    constexpr Duration period = std::chrono::milliseconds(500);
    const bool load = watching == Watching::Load;
    ValveClient valve(address, [&stop] { return stop.stop_requested(); });
    std::optional<int64_t> covered;
    std::condition_variable_any sleeper;
    while (!stop.stop_requested()) {
        const Instant asked = Clock::now();
        const bool isFirst = !m_hasLooked;
        auto status = valve.status(load && !isFirst ? period : Duration());
        if (!status)
            m_silent = true;
        if (valve.lastError() == "unknown-run")
            m_forgotten = true;
        auto exec = !load && status && status->covered != covered ? valve.exec() : std::nullopt;

        std::unique_lock lock(m_mutex);
        if (exec) {
            covered = status->covered;
            m_exec = std::move(*exec);
        }
        if (status) {
            m_stuck.clear();
            if (!status->waitsInVain.empty())
                m_stuck.insert(status->waitsInVain);
            for (const Stall& stall : status->stalls) {
                if (stall.kind == nameOf(Kind::Deadlock) && !stall.pending && !stall.requestId.empty())
                    m_stuck.insert(stall.requestId);
            }
            m_status = std::move(status);
        }
        m_hasLooked = true;
        m_hasLooked.notify_all();
        if (!load || !isFirst)
            sleeper.wait_until(lock, stop, (load ? asked : Clock::now()) + period, [] { return false; });
    }
}

} // namespace basquin
