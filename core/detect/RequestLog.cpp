#include "detect/RequestLog.h"
#include "model/Journal.h"

namespace basquin {
namespace {

// Some seconds' worth when every request hands work over, which is how long a spin takes to be told.
constexpr size_t maxLoggedBytes = 32 << 20;
constexpr size_t maxRecent = 20;

} // namespace

void RequestLog::add(const std::string& requestId, int route, const Recipe& recipe)
{
    m_byRoute[route] = recipe;
    if (m_byRequest.try_emplace(requestId, recipe).second) {
        m_order.push_back(requestId);
        m_bytes += approximateBytes(recipe);
    }
    for (; m_bytes > maxLoggedBytes; m_order.pop_front())
        m_bytes -= approximateBytes(m_byRequest.extract(m_order.front()).mapped());
}

void RequestLog::add(const Firing& firing, Instant now)
{
    for (const Exchange& exchange : firing.exchanges) {
        const auto& cost = exchange.cost;
        const bool handedOff = !cost || cost->threads + cost->executors + cost->tasks > 0;
        if (handedOff)
            m_lastHandOff = now;
        if (handedOff || cost->held + cost->queued > 0)
            add(exchange.id, exchange.route, firing.recipe);
    }
    if (!firing.exchanges.empty())
        m_recent.push_back({firing.recipe, firing.exchanges.back().step, firing.exchanges.back().response.failure});
    if (m_recent.size() > maxRecent)
        m_recent.pop_front();
}

const Recipe* RequestLog::find(const std::string& requestId, int route) const
{
    if (const auto exact = m_byRequest.find(requestId); exact != m_byRequest.end())
        return &exact->second;
    const auto alike = m_byRoute.find(route);
    return alike == m_byRoute.end() ? nullptr : &alike->second;
}

} // namespace basquin
