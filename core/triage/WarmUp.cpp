#include "triage/WarmUp.h"

#include "triage/RequestOracle.h"
#include "triage/StatusOracle.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr int coldFactor = 10;
constexpr int maxRefirings = 3;
constexpr size_t maxHeld = 256;

} // namespace

bool WarmUp::couldBeCold(const Measurement& first) const
{
    return m_book.policy().watches(Kind::ColdStart) && first.latencyWithoutGcMs() >= m_book.policy().coldStartMs;
}

bool WarmUp::holds(const Exchange& exchange, const Recipe& recipe)
{
    if (!exchange.cost)
        return false;
    const Measurement& cost = *exchange.cost;
    const bool firstVisit = m_routesSeen.emplace(exchange.route, exchange.hop).second;
    if ((!firstVisit && cost.newProbes.value_or(0) == 0 && cost.classes == 0) || m_held.size() >= maxHeld)
        return false;
    const auto breaches = judgeCost(cost, exchange.step->route, 0, m_book.policy());
    const bool allKnown = std::all_of(breaches.begin(), breaches.end(), [this](const Finding& breach) {
        const auto known = m_book.all().find(breach.id);
        return known != m_book.all().end() && breach.worst <= known->second.worst;
    });
    if (breaches.empty() ? !couldBeCold(cost) : allKnown)
        return false;
    m_held.push_back(
        {recipe, exchange.step, exchange.hop, cost, responseExcerpt(exchange.response, m_replayer.prober.secrets())});
    return true;
}

void WarmUp::settle()
{
    for (const Held& held : std::exchange(m_held, {}))
        settle(held);
}

std::optional<Measurement> WarmUp::steadyCostOf(const Held& held) const
{
    std::optional<Measurement> steady;
    for (int attempt = 0; attempt < maxRefirings && !m_replayer.mustStop(); ++attempt) {
        const Firing firing = m_replayer.prober.fireAfresh(held.recipe);
        const auto same = std::find_if(firing.exchanges.begin(), firing.exchanges.end(), [&](const Exchange& exchange) {
            return exchange.step == held.step && exchange.hop == held.hop && exchange.cost;
        });
        if (same == firing.exchanges.end())
            break;
        const auto leastBytes = steady ? std::min(steady->bytes, same->cost->bytes) : same->cost->bytes;
        if (!steady || same->cost->ns < steady->ns)
            steady = same->cost;
        steady->bytes = leastBytes;
        const auto breaches = judgeCost(*steady, "", 0, m_book.policy());
        const bool asSlowAsBefore = steady->ns > held.first.ns * 3 / 4 && steady->latencyMs() > 100;
        if (asSlowAsBefore
            || (breaches.empty() && (!couldBeCold(held.first) || held.first.ns >= coldFactor * steady->ns)))
            break;
    }
    return steady;
}

void WarmUp::settle(const Held& held)
{
    const auto steady = steadyCostOf(held);
    const auto file = [&](Finding finding) {
        finding.recipe = held.recipe;
        finding.response = held.response;
        m_book.hit(std::move(finding));
    };
    const std::string& route = held.step->route;
    auto breaches = judgeCost(steady.value_or(held.first), route, held.step->line, m_book.policy());
    m_excused += breaches.size() < judgeCost(held.first, route, 0, m_book.policy()).size() ? 1 : 0;
    for (Finding& breach : breaches)
        file(std::move(breach));

    if (auto cold = steady ? coldStart(held.first, *steady, route, held.step->line, m_book.policy()) : std::nullopt)
        file(std::move(*cold));
}

std::optional<Finding> coldStart(const Measurement& first, const Measurement& steady, const std::string& route,
                                 int line, const Policy& policy)
{
    if (first.latencyWithoutGcMs() < std::max(policy.coldStartMs, coldFactor * steady.latencyMs()))
        return std::nullopt;
    Finding cold = makeFinding(Kind::ColdStart, route, line);
    cold.proof = Finding::Proof::Evidence;
    cold.worst = first.latencyMs();
    cold.unit = Finding::Unit::Milliseconds;
    cold.summary = "It took " + millisecondsText(first.latencyMs()) + " the first time, and "
        + millisecondsText(steady.latencyMs()) + " after that.";
    cold.setFact("Classes loaded meanwhile", withThousands(first.classes));
    setProfile(cold, first.samples, Finding::Unit::Milliseconds);
    return cold;
}

} // namespace basquin
