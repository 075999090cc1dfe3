#include "campaign/RecipeLog.h"

namespace basquin {
namespace {

// Some seconds' worth when every request hands work over, which is how long a spin takes to be told.
constexpr size_t maxByRequest = 32768;
constexpr size_t maxRecent = 20;

} // namespace

void RecipeLog::add(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.cost && exchange.cost->threads + exchange.cost->executors + exchange.cost->tasks == 0)
            continue;
        m_lastHandOff = Clock::now();
        m_byRoute[exchange.route] = m_byRequest[exchange.id] = firing.recipe;
        m_order.push_back(exchange.id);
        if (m_order.size() > maxByRequest) {
            m_byRequest.erase(m_order.front());
            m_order.pop_front();
        }
    }
    if (!firing.exchanges.empty())
        m_recent.push_back({firing.recipe, firing.exchanges.back().step, firing.exchanges.back().response.failure});
    if (m_recent.size() > maxRecent)
        m_recent.pop_front();
}

Finding RecipeLog::targetDown(const std::string& why) const
{
    const Recent* last = nullptr;
    std::vector<std::string> requests;
    for (const Recent& recent : m_recent) {
        if (recent.failure == Failure::Refused && last)
            continue;
        last = &recent;
        requests.push_back(elided(describe(*recent.lastStep, recent.recipe), 300));
    }
    Finding finding = makeFinding(Kind::TargetDown, last ? last->lastStep->route : std::string(unknownRoute),
                                  last ? last->lastStep->line : 0);
    finding.proof = Finding::Proof::Evidence;
    finding.summary = "The target went down during or just after this request: " + why + ".";
    finding.recipe = last ? last->recipe : Recipe();
    finding.setFact("Last requests, the oldest first", joined(requests, "\n"));
    return finding;
}

const Recipe* RecipeLog::find(const std::string& requestId, int route) const
{
    if (const auto exact = m_byRequest.find(requestId); exact != m_byRequest.end())
        return &exact->second;
    const auto alike = m_byRoute.find(route);
    return alike == m_byRoute.end() ? nullptr : &alike->second;
}

} // namespace basquin
