#include "campaign/Throttle.h"

#include <utility>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int64_t manyHelpers = 64;
constexpr int64_t longBacklog = 1000;

} // namespace

void Throttle::fired(const Firing& firing, Instant now, bool canRestart)
{
    for (const Exchange& exchange : firing.exchanges) {
        const std::string& route = exchange.step->route;
        if (m_leakingRoutes.contains(route))
            m_search.rest(route, now, 3s, 100ms);
        else if (exchange.stall && !exchange.stall->drainedBy.empty() && canRestart)
            m_search.rest(route, now, 3s, 1s);
        else if (exchange.response.failure == Failure::Timeout || exchange.stall)
            m_search.rest(route, now, 5min, 1s);
        else if (exchange.cost && exchange.cost->threads + exchange.cost->executors > 0)
            m_search.rest(route, now, m_tidyRoutes.contains(exchange.route) ? 5ms : 700ms,
                          m_tidyRoutes.contains(exchange.route) ? 5ms : 50ms);
        if (exchange.cost && exchange.cost->held > 0) {
            const auto pace = m_paceOfReleases.find(exchange.route);
            const Duration pause = pace == m_paceOfReleases.end() ? 1200ms : pace->second;
            m_search.rest(route, now, pause, std::min<Duration>(pause, 250ms));
        }
    }
}

void Throttle::heardOfLeases(const LeakSite& leak, Instant now)
{
    const auto* route = m_routes.find(leak.route);
    if (!route)
        return;
    if (leak.leaking && leak.scarce) { // each firing may cost the pool one more
        std::ranges::copy(m_search.entriesOf(route->text), std::inserter(m_drainingEntries, m_drainingEntries.end()));
        return m_search.rest(route->text, now, 24h, 24h);
    }
    if (leak.ended > 0 && leak.overdue == 0) { // no more than about two are then out at once
        m_paceOfReleases[leak.route] = std::chrono::milliseconds(leak.longestLifeMs / 2);
        return;
    }
    if (leak.scarce && leak.pending && leak.requests >= leak.enough)
        m_search.rest(route->text, now, 9s, 600ms);
    if (leak.overdue > 0)
        m_paceOfReleases.erase(leak.route);
}

void Throttle::heard(const TargetStatus& status, const FindingBook& book, Instant now)
{
    for (const LeakSite& leak : status.leaks) {
        if (leak.kind == nameOf(Kind::ResourceLeak))
            heardOfLeases(leak, now);
        else if (leak.ended > 0 && leak.open < manyHelpers && leak.overdue == 0)
            m_tidyRoutes.insert(leak.route);
        else
            m_tidyRoutes.erase(leak.route);
    }
    for (const Backlog& backlog : status.queues) {
        const auto* route = m_routes.find(backlog.route);
        if (route && backlog.depth > longBacklog
            && std::exchange(m_added[{backlog.queue, backlog.route}], backlog.added) < backlog.added)
            m_search.rest(route->text, now, 3s, {});
    }
    for (const Stall& stall : status.stalls) {
        const auto* route = m_routes.find(stall.route);
        if (route && stall.active && !stall.inRequest && !stall.inherited)
            m_search.rest(route->text, now, stall.pending ? 1s : 300s, stall.pending ? 600ms : 0ms);
        if (route && stall.active && !stall.inRequest && !stall.pending)
            m_leakingRoutes.insert(route->text);
    }
    for (const auto& [id, finding] : book.all()) {
        if (isLeak(finding.kind))
            m_leakingRoutes.insert(finding.route);
        else if (finding.kind == Kind::Latency && finding.count > 2)
            m_search.disfavour(finding.route);
    }
}

} // namespace basquin
