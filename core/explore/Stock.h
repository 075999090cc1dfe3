#pragma once

#include "model/CorpusItem.h"

#include <array>

namespace basquin {

// What is kept for one entry of the grammar: the inputs that reached something new, and those that cost the most.
class Stock {
public:
    enum class Record { Bytes, Cpu };

    struct Kept {
        CorpusItem item;
        int64_t rareProbe = 0; // the least visited code that it runs
        double secondsSpent = 0; // on its mutants
    };

    std::vector<Kept> kept;
    std::array<std::optional<CorpusItem>, 2> champions; // by Record

    std::optional<CorpusItem>& champion(Record record) { return champions.at(static_cast<size_t>(record)); }
    // Favours inputs that have had little time, so that a cheap one gets more turns, and whose code is rarely run.
    size_t pickKept(const std::map<int64_t, int64_t>& hitsByProbe, Random& random) const;
    // By enough to be more than noise.
    bool beats(Record record, const CorpusItem& challenger) const;
};

} // namespace basquin
