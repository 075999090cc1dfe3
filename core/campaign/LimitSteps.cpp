#include "campaign/LimitSteps.h"

#include <utility>

namespace basquin {
namespace {

constexpr int usersOfTheWarmUp = 8;
// New users log in, and queues find their length.
constexpr int settlingPart = 4;
// A step of slow requests goes on for longer, to get this many.
constexpr int64_t leastRequests = 50;
constexpr int longestStretch = 4;

} // namespace

LimitSteps::LimitSteps(CampaignRecord& record, LoadShare& share, Target& target, int replicas)
    : m_record(record)
    , m_share(share)
    , m_target(target)
    , m_replicas(replicas)
    , m_search(share.plan.users(), record.settings.policy.latencyBudgetMs(), record.settings.thresholds, record.routes)
{
    share.activeUsers = share.warmUp > Duration() ? usersOfTheWarmUp : 1;
}

void LimitSteps::add(const Tally& answered, double driverCpuSeconds)
{
    m_cpuSeconds = driverCpuSeconds;
    for (size_t route = 0; m_measuredFrom && route < answered.routes.size(); ++route)
        m_tally.route(static_cast<int>(route)).merge(answered.routes[route]);
}

void LimitSteps::beginStep(Duration elapsed)
{
    const int users = *m_search.users();
    m_share.activeUsers = users;
    m_settledAt = elapsed + m_share.plan.step / settlingPart;
    m_measuredFrom.reset();
    m_record.setActivity("Trying " + counted(users, "user"));
    LoadSummary& load = m_record.summary.load.emplace();
    load.concurrency = users;
    load.limit = m_search.summary();
}

bool LimitSteps::follow(Instant now)
{
    const Duration elapsed = m_record.stopwatch.elapsed(now);
    const Duration step = m_share.plan.step;
    if (!m_settledAt) {
        beginStep(elapsed);
    } else if (!m_measuredFrom && elapsed >= *m_settledAt) {
        m_measuredFrom = elapsed;
        m_cpuSecondsBefore = m_cpuSeconds;
        m_target.profile(Duration());
    } else if (m_measuredFrom && elapsed - *m_measuredFrom >= step
               && (m_tally.total().requests >= leastRequests || elapsed - *m_measuredFrom >= longestStretch * step)) {
        const double seconds = secondsOf(elapsed - *m_measuredFrom);
        m_search.endStep({seconds, std::exchange(m_tally, {}), m_target.profile(std::nullopt), m_replicas,
                          (m_cpuSeconds - m_cpuSecondsBefore) / seconds, std::min(m_share.workers, *m_search.users()),
                          m_target.facts().origin.isLoopback()});
        if (!m_search.users())
            return false;
        beginStep(m_record.stopwatch.elapsed(Clock::now()));
    }
    return true;
}

} // namespace basquin
