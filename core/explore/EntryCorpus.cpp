#include "explore/EntryCorpus.h"

#include <cmath>

namespace basquin {
namespace {

// Added to the time that an input has had, so that a new one has a finite weight.
constexpr double minimumSeconds = 0.002;

} // namespace

size_t EntryCorpus::pickKept(const std::map<int64_t, int64_t>& hitsByProbe, Random& random) const
{
    // A weighted draw in one pass: each candidate takes the place with its share of the weight so far.
    size_t chosen = 0;
    double total = 0;
    for (size_t i = 0; i < kept.size(); ++i) {
        const auto hits = hitsByProbe.find(kept[i].rareProbe);
        const double commonness = std::sqrt(hits == hitsByProbe.end() ? 1.0 : static_cast<double>(hits->second));
        const double weight = 1 / ((kept[i].secondsSpent + minimumSeconds) * commonness);
        total += weight;
        chosen = random.fraction() * total < weight ? i : chosen;
    }
    return chosen;
}

bool EntryCorpus::isCostlier(Cost cost, const CorpusItem& item) const
{
    const auto& costliest = m_costliest.at(static_cast<size_t>(cost));
    if (!item.bytes || !item.cpuMs)
        return false;
    if (!costliest)
        return true;
    return cost == Cost::Bytes ? *item.bytes > costliest->bytes.value_or(0) * 21 / 20 + 512
                               : *item.cpuMs > costliest->cpuMs.value_or(0) * 1.25 + 0.02;
}

} // namespace basquin
