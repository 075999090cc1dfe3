#include "explore/Stock.h"

#include <cmath>

namespace basquin {
namespace {

constexpr double headStartSeconds = 0.002;

} // namespace

size_t Stock::pickKept(const std::map<int64_t, int64_t>& hitsByProbe, Random& random) const
{
    // A weighted draw in one pass: each candidate takes the place with its share of the weight so far.
    size_t chosen = 0;
    double total = 0;
    for (size_t i = 0; i < kept.size(); ++i) {
        const auto hits = hitsByProbe.find(kept[i].rareProbe);
        const double commonness = std::sqrt(hits == hitsByProbe.end() ? 1.0 : static_cast<double>(hits->second));
        const double weight = 1 / ((kept[i].secondsSpent + headStartSeconds) * commonness);
        total += weight;
        chosen = random.fraction() * total < weight ? i : chosen;
    }
    return chosen;
}

bool Stock::beats(Record record, const CorpusItem& challenger) const
{
    const auto& holder = champions.at(static_cast<size_t>(record));
    if (!challenger.bytes || !challenger.cpuMs)
        return false;
    if (!holder)
        return true;
    return record == Record::Bytes ? *challenger.bytes > holder->bytes.value_or(0) * 21 / 20 + 512
                                   : *challenger.cpuMs > holder->cpuMs.value_or(0) * 1.25 + 0.02;
}

} // namespace basquin
