#include "target/StatusPoller.h"

#include "model/Kind.h"

#include <condition_variable>

namespace basquin {
namespace {

constexpr Duration pollPeriod = std::chrono::milliseconds(500);
constexpr Duration untilWatchedPeriod = std::chrono::milliseconds(10);
// Fetching the coverage costs the target by the application's size, so a large one is asked less often.
constexpr Duration restForEachExecByte = std::chrono::microseconds(5);

} // namespace

StatusPoller::StatusPoller(const ValveAddress& address, Watching watching)
    : m_thread([this, address, watching](const std::stop_token& stop) { run(address, watching, stop); })
{
    if (watching != Watching::Load)
        return;
    m_watcher = std::jthread([this, address](const std::stop_token& stop) { watchFromInside(address, stop); });
    m_hasLooked.wait(false); // the load could take every worker while the watcher is still connecting
}

void StatusPoller::watchFromInside(const ValveAddress& address, const std::stop_token& stop)
{
    ValveClient valve(address, [&stop] { return stop.stop_requested(); });
    std::condition_variable_any sleeper;
    while (!stop.stop_requested() && valve.lastError() != "unknown-route") {
        auto status = valve.watchForStuckWorkers();
        std::unique_lock lock(m_mutex);
        if (status)
            m_status = std::move(status);
        else if (valve.lastError() != "nothing-stuck")
            sleeper.wait_for(lock, stop, pollPeriod, [] { return false; });
    }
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
    const Instant start = Clock::now();
    const bool load = watching == Watching::Load;
    ValveClient valve(address, [&stop] { return stop.stop_requested(); });
    std::optional<int64_t> covered;
    Instant nextExec;
    std::condition_variable_any sleeper;
    while (!stop.stop_requested()) {
        auto status = valve.status(load);
        if (!status)
            m_silent = true;
        if (valve.lastError() == "unknown-run")
            m_forgotten = true;
        if (status && Clock::now() < nextExec)
            status->covered = covered;
        auto exec = status && status->covered != covered ? valve.exec() : std::nullopt;
        const bool isEarly = load && status && !status->watched && Clock::now() - start < 2 * pollPeriod;

        std::unique_lock lock(m_mutex);
        if (exec) {
            covered = status->covered;
            nextExec = Clock::now() + restForEachExecByte * static_cast<int64_t>(exec->size());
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
        m_hasLooked = m_hasLooked || !isEarly;
        m_hasLooked.notify_all();
        sleeper.wait_for(lock, stop, isEarly ? untilWatchedPeriod : pollPeriod, [] { return false; });
    }
}

} // namespace basquin
