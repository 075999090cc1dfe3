#pragma once

#include "common/Random.h"
#include "model/CorpusItem.h"

#include <array>
#include <map>

namespace basquin {

// The inputs kept for one entry of the grammar: those that reached something new, and those that cost the most.
class EntryCorpus {
public:
    enum class Cost { Bytes, Cpu, Operations, Rows, Logged, Wait };
    static constexpr std::array allCosts{Cost::Bytes, Cost::Cpu,    Cost::Operations,
                                         Cost::Rows,  Cost::Logged, Cost::Wait};

    struct Kept {
        CorpusItem item;
        int64_t rareProbe = 0; // the least visited code that it runs
        double secondsSpent = 0; // on its mutants
        bool rejected = false; // as malformed, and so will most of its mutants be
    };

    std::vector<Kept> kept;

    std::optional<CorpusItem>& costliest(Cost cost) { return m_costliest.at(static_cast<size_t>(cost)); }
    std::vector<Recipe> costliestRecipes() const;
    // Chooses an input to mutate. It favours those whose mutants have had little time, and those that run rare code.
    size_t pickKept(const std::map<int64_t, int64_t>& hitsByProbe, Random& random) const;
    // Ever more rarely, while pushing sets no record.
    bool wantsPush(Random& random);
    // A quick request's CPU time sets records by noise, which do not count.
    void noteRecord(Cost cost, const CorpusItem& item);
    // One to push on, of those that its inputs have shown.
    Cost pickCost(Random& random) const;
    // Whether it costs more than the costliest so far, by more than noise.
    bool isCostlier(Cost cost, const CorpusItem& item) const;

private:
    std::array<std::optional<CorpusItem>, allCosts.size()> m_costliest;
    size_t m_pushesInVain = 0;
};

} // namespace basquin
