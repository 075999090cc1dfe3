#include "load/StarvationWatch.h"

#include <filesystem>
#include <fstream>
#include <numeric>

namespace basquin {
namespace {

constexpr double fullMachine = 0.85;
constexpr double leastForeignShare = 0.3;
// Of the time that the stretch's requests took.
constexpr double leastWaitShare = 0.25;

ProcessorUse since(const ProcessorUse& before, const ProcessorUse& now)
{
    // A thread that has ended takes its wait with it.
    return {now.ownMs - before.ownMs, std::max<int64_t>(0, now.waitedMs - before.waitedMs), now.busyMs - before.busyMs,
            now.capacityMs - before.capacityMs};
}

double waitDueToOthers(const ProcessorUse& use)
{
    const auto busy = static_cast<double>(use.busyMs);
    const auto capacity = static_cast<double>(use.capacityMs);
    const double foreign = busy - static_cast<double>(use.ownMs);
    const bool starved = capacity > 0 && busy >= fullMachine * capacity && foreign >= leastForeignShare * capacity;
    return starved ? static_cast<double>(use.waitedMs) * foreign / busy : 0;
}

} // namespace

ProcessorUse StarvationWatch::readOwn()
{
    constexpr int64_t tickMs = 10;
    ProcessorUse use{std::clock() / (CLOCKS_PER_SEC / 1000)};
    std::error_code ignored;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
        int64_t ranNs = 0;
        int64_t waitedNs = 0;
        std::ifstream(thread.path() / "schedstat") >> ranNs >> waitedNs;
        use.waitedMs += waitedNs / 1'000'000;
    }
    // User, nice, system, idle, I/O wait, interrupts, soft interrupts and steal. Niced work gives way.
    std::array<int64_t, 8> ticks{};
    std::ifstream stat("/proc/stat");
    stat.ignore(4);
    for (int64_t& each : ticks)
        stat >> each;
    use.capacityMs = tickMs * std::reduce(ticks.begin(), ticks.end());
    use.busyMs = use.capacityMs - tickMs * (ticks[1] + ticks[3] + ticks[4]);
    return use;
}

void StarvationWatch::add(const Tally& answered)
{
    for (size_t route = 0; route < answered.routes.size(); ++route) {
        if (answered.routes[route].latency.count() == 0)
            continue;
        Histogram& warm = m_stretch[static_cast<int>(route)];
        warm.merge(answered.routes[route].latency);
        warm.remove(answered.routes[route].coldLatency);
    }
}

double StarvationWatch::foreignWaitMs(const std::optional<ProcessorUse>& target, const ProcessorUse& driver) const
{
    ProcessorUse ours = since(*m_driver, driver);
    if (!target || !m_target) // on one machine, the target could not be told from other processes
        return m_sharesMachine ? 0 : waitDueToOthers(ours);
    const ProcessorUse theirs = since(*m_target, *target);
    if (!m_sharesMachine)
        return waitDueToOthers(ours) + waitDueToOthers(theirs);
    return waitDueToOthers(
        {ours.ownMs + theirs.ownMs, ours.waitedMs + theirs.waitedMs, theirs.busyMs, theirs.capacityMs});
}

void StarvationWatch::read(const std::optional<ProcessorUse>& target, const ProcessorUse& driver, Tally& whole)
{
    const double waitedMs = m_driver ? foreignWaitMs(target, driver) : 0;
    const Instant before = std::exchange(m_readAt, Clock::now());
    m_target = target;
    m_driver = driver;
    const auto stretch = std::exchange(m_stretch, {});
    double tookMs = 0;
    for (const auto& [route, latency] : stretch)
        tookMs += latency.totalMs();
    if (tookMs == 0 || waitedMs < leastWaitShare * tookMs)
        return;
    m_starvedSeconds += secondsOf(m_readAt - before);
    for (const auto& [route, latency] : stretch)
        whole.route(route).starvedLatency.merge(latency);
}

} // namespace basquin
