#include "campaign/Throttle.h"

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int64_t manyHelpers = 64;

} // namespace

void Throttle::fired(const Firing& firing, Instant now)
{
    for (const Exchange& exchange : firing.exchanges) {
        const std::string& route = exchange.step->route;
        if (m_leakingRoutes.contains(route))
            m_search.rest(route, now, 3s, 100ms);
        else if (exchange.response.failure == Failure::Timeout || exchange.stall)
            m_search.rest(route, now, 5min, 1s);
        else if (exchange.cost && exchange.cost->threads + exchange.cost->executors > 0)
            m_search.rest(route, now, m_tidyRoutes.contains(exchange.route) ? 5ms : 700ms,
                          m_tidyRoutes.contains(exchange.route) ? 5ms : 50ms);
    }
}

void Throttle::heard(const TargetStatus& status, const FindingBook& book, Instant now)
{
    for (const LeakSite& leak : status.leaks) {
        if (leak.ended > 0 && leak.open < manyHelpers && leak.overdue == 0)
            m_tidyRoutes.insert(leak.route);
        else
            m_tidyRoutes.erase(leak.route);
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
