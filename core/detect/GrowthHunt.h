#pragma once

#include "detect/Inspection.h"
#include <utility>

namespace basquin {

// Gives a recipe each time: the same one again, or fresh ones.
using RecipeSource = std::function<Recipe()>;

// Replays a suspect in batches between forced collections, to see whether it makes the retained heap, the open
// descriptors or the loaded classes climb and go on climbing. No batch takes more than a small part of what the target
// has left of any of them.
class GrowthHunt {
public:
    static constexpr int64_t screenFirings = 400;
    static constexpr Duration screenTime = std::chrono::milliseconds(400);

    explicit GrowthHunt(Inspection& inspection)
        : m_inspection(inspection)
    {
    }

    // The kinds whose gauges rise in one batch of a source that takes this many inputs in turn. Each is fired at least
    // once.
    std::vector<Kind> screen(const RecipeSource& source, size_t inputs);
    // Screens one suspect, and files what it finds.
    void investigate(const RecipeSource& source);
    // Ever larger batches, until the gauge levels off or has plainly not. The finding has no route yet.
    std::optional<Finding> follow(Kind kind, const RecipeSource& source);
    // Whether one batch grows about as fast as the finding did.
    bool growsLike(const Finding& finding, const RecipeSource& source);

    // Why a batch could not be run or read since the last call. What was asked meanwhile is then undecided.
    std::optional<Check> takeObstacle() { return std::exchange(m_obstacle, std::nullopt); }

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

    std::nullopt_t giveUp(Check why);
    std::optional<Batch> run(const RecipeSource& source, int64_t firings, Duration limit, int64_t leastFirings = 0);
    std::vector<Kind> risingIn(const std::optional<Batch>& batch) const;
    // Names the step and the input at fault, and gathers the stack.
    Finding pinDown(Finding finding, const RecipeSource& source);
    void gatherSites(Finding& finding, const RecipeSource& source);

    Inspection& m_inspection;
    std::optional<Gauges> m_last; // the end of one batch is the start of the next
    std::optional<Check> m_obstacle;
};

// Fills in the sentence and the figures from the finding's growth curve.
void describeGrowth(Finding& finding);

} // namespace basquin
