#include "explore/EntryCorpus.h"

#include <cmath>
#include <ranges>

namespace basquin {
namespace {

// Added to the time that an input has had, so that a new one has a finite weight.
constexpr double minimumSeconds = 0.002;
constexpr double rejectedPenalty = 8;
constexpr size_t patienceWithPushes = 64;
constexpr double leastTellingCpuMs = 0.5;

} // namespace

std::vector<Recipe> EntryCorpus::costliestRecipes() const
{
    std::vector<Recipe> recipes;
    for (const auto& item : m_costliest) {
        if (item)
            recipes.push_back(item->recipe);
    }
    return recipes;
}

size_t EntryCorpus::pickKept(const std::map<int64_t, int64_t>& hitsByProbe, Random& random) const
{
    // A weighted draw in one pass: each candidate takes the place with its share of the weight so far.
    size_t chosen = 0;
    double total = 0;
    for (size_t i = 0; i < kept.size(); ++i) {
        const auto hits = hitsByProbe.find(kept[i].rareProbe);
        const double commonness = std::sqrt(hits == hitsByProbe.end() ? 1.0 : static_cast<double>(hits->second));
        const double weight =
            1 / ((kept[i].secondsSpent + minimumSeconds) * commonness * (kept[i].rejected ? rejectedPenalty : 1));
        total += weight;
        chosen = random.fraction() * total < weight ? i : chosen;
    }
    return chosen;
}

bool EntryCorpus::wantsPush(Random& random)
{
    const bool wanted = random.oneIn(1 + m_pushesInVain / patienceWithPushes);
    m_pushesInVain += wanted ? 1 : 0;
    return wanted;
}

void EntryCorpus::noteRecord(Cost cost, const CorpusItem& item)
{
    if (cost != Cost::Cpu || item.cpuMs > leastTellingCpuMs)
        m_pushesInVain = 0;
}

EntryCorpus::Cost EntryCorpus::pickCost(Random& random) const
{
    std::vector<Cost> below;
    for (const Cost cost : allCosts | std::views::drop(2)) {
        if (m_costliest.at(static_cast<size_t>(cost)))
            below.push_back(cost);
    }
    if (!below.empty() && random.oneIn(2))
        return random.pick(below);
    return random.oneIn(2) ? Cost::Bytes : Cost::Cpu;
}

bool EntryCorpus::isCostlier(Cost cost, const CorpusItem& item) const
{
    static const CorpusItem nothing;
    const auto& costliest = m_costliest.at(static_cast<size_t>(cost));
    const CorpusItem& most = costliest ? *costliest : nothing;
    switch (cost) {
    case Cost::Bytes:
        return item.bytes && (!costliest || *item.bytes > most.bytes.value_or(0) * 21 / 20 + 512);
    case Cost::Cpu:
        return item.cpuMs && (!costliest || *item.cpuMs > most.cpuMs.value_or(0) * 1.25 + 0.02);
    case Cost::Operations:
        return item.operations > most.operations * 21 / 20;
    case Cost::Rows:
        return item.rows > most.rows * 21 / 20 + 1;
    case Cost::Logged:
        return item.logged > most.logged * 5 / 4 + 256;
    default:
        return item.waitMs > most.waitMs * 1.5 + 10;
    }
}

} // namespace basquin
