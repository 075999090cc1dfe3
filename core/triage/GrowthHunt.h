#pragma once

#include "model/FindingBook.h"
#include "triage/Replayer.h"

namespace basquin {

// Gives a recipe each time: the same one again, or fresh ones of one entry.
using RecipeSource = std::function<Recipe()>;

// Replays a suspect in batches between forced collections, to see whether it makes the retained heap, the open
// descriptors or the loaded classes climb and go on climbing.
class GrowthHunt {
public:
    explicit GrowthHunt(const Replayer& replayer)
        : m_replayer(replayer)
    {
    }

    // Screens one suspect and files what it finds. False when it could not finish.
    bool investigate(FindingBook& book, const RecipeSource& source);
    // Ever larger batches, until the gauge levels off or has plainly not. The finding has no route yet.
    std::optional<Finding> follow(Kind kind, const RecipeSource& source);

private:
    struct Batch {
        int64_t firings = 0;
        Duration took{};
        Gauges before;
        Gauges after;
        bool usedOtherThreads = false;

        double rise(Kind kind) const;
        double risePerFiring(Kind kind) const { return rise(kind) / static_cast<double>(firings); }
    };

    // Names the step and the input at fault, and gathers the stack.
    Finding pinDown(Finding finding, const RecipeSource& source);
    std::optional<Batch> run(const RecipeSource& source, int64_t firings, Duration limit);
    bool growsLike(const Finding& finding, const RecipeSource& source);
    void gatherSites(Finding& finding, const RecipeSource& source);

    const Replayer& m_replayer;
    std::optional<Gauges> m_last; // the end of one batch is the start of the next
};

// Fills in the sentence and the figures from the finding's growth curve.
void describeGrowth(Finding& finding);

} // namespace basquin
