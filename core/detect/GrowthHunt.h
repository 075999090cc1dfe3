#pragma once

#include "detect/FreshDraws.h"
#include "detect/Inspection.h"

#include <utility>

namespace basquin {

// Replays a suspect in batches between forced collections, to see whether it makes the retained heap, the open
// descriptors or the loaded classes climb and go on climbing. No batch takes more than a small part of what the target
// has left of any of them.
class GrowthHunt {
public:
    static constexpr int64_t screenFirings = 400;
    static constexpr Duration screenTime = std::chrono::milliseconds(400);

    static constexpr Duration leastPatience = std::chrono::seconds(5);
    // Leaked classes and descriptors hold some heap of their own; this much a request is a leak beside them.
    static constexpr double ownRetentionBytes = 64 * 1024;
    // Less than this a request is not told from noise.
    static constexpr double leastBytesPerFiring = 24;

    static std::vector<Kind> everyKind() { return {Kind::DescriptorLeak, Kind::ClassLeak, Kind::Retention}; }
    // The kinds are those that screen() and investigate() look for.
    explicit GrowthHunt(Inspection& inspection, std::vector<Kind> screened = everyKind())
        : m_inspection(inspection)
        , m_screened(std::move(screened))
        , m_samples(inspection.target.facts().samplesSurvivors())
    {
    }

    // The kinds whose gauges rise in one batch of a source that takes this many inputs in turn. Each is fired at least
    // once.
    std::vector<Kind> screen(const RecipeSource& source, size_t inputs);
    // Screens one suspect, and files what it finds.
    void investigate(const RecipeSource& source);
    // Follows one kind, and files it if it goes on growing.
    std::optional<Finding> pursue(Kind kind, const RecipeSource& source);
    // One batch, with its survivors closely sampled. The observer sees each firing.
    struct Sampled {
        int64_t firings = 0;
        bool descriptorsRose = false;
        bool endedOnHeld = false; // its last request left a connection or the like held
    };
    std::optional<Sampled> sample(const RecipeSource& source, int64_t firings, Duration limit,
                                  const std::function<void(const Firing&)>& observer);
    const std::optional<Gauges>& lastGauges() const { return m_last; }
    // How long follow() waits for a gauge to level off.
    void setPatience(Duration patience) { m_patience = patience; }
    // Forgets the survivors of earlier batches.
    void startAfresh();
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

        bool endedOnHeld = false;
        bool sampled = false;
        std::optional<Recipe> answered; // its last that got no error

        // The samples see a small leak beside whatever else goes on, but not what unfollowed threads allocate.
        bool restsOnSamples() const;
        // What it left is plainly more than the heap gained, so older objects have made way.
        bool turnedOver() const;
        double gaugeRise(Kind kind) const;
        double rise(Kind kind) const;
        double noise(Kind kind) const;
        double risePerFiring(Kind kind) const { return rise(kind) / static_cast<double>(firings); }
    };

    std::nullopt_t giveUp(Check why);
    std::optional<Batch> run(const RecipeSource& source, int64_t firings, Duration limit, int64_t leastFirings = 0);
    std::vector<Kind> risingIn(const std::optional<Batch>& batch) const;
    // Says what holds it. False if all that grows has a bound.
    bool addHolder(Finding& finding, bool restsOnSamples);
    void describeExhaustion(Finding& finding) const;
    // Names the step and the input at fault, and gathers the stack.
    Finding pinDown(Finding finding, const RecipeSource& source);
    void gatherSites(Finding& finding, const RecipeSource& source);

    Inspection& m_inspection;
    std::vector<Kind> m_screened;
    bool m_samples;
    Duration m_patience = leastPatience;
    std::function<void(const Firing&)> m_observer;
    std::optional<Gauges> m_last; // the end of one batch is the start of the next
    std::optional<Check> m_obstacle;
};

// Fills in the sentence and the figures from the finding's growth curve.
void describeGrowth(Finding& finding);

} // namespace basquin
