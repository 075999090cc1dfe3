#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

// For the faults that a request's figures suggest, and that only its timeline proves and places. A suspect is fired
// again with one, so what happens only once is never filed.
class TimelineDetector : public ExchangeDetector {
public:
    TimelineDetector(Inspection& inspection, Kind kind)
        : ExchangeDetector(inspection, {kind})
    {
    }

    std::optional<Check> lacks(Kind /*kind*/) const override { return m_inspection.blindnessBelow(); }
    void observeFiring(const Firing& firing) override;
    void betweenFirings() override;
    void confirm() override;
    void explain() override;
    Check conclude(Kind kind) const override;
    bool isShownBy(const Finding& finding, const Firing& firing) const override;

protected:
    // What tells this suspect from the route's others. Empty when its figures are harmless.
    virtual std::string suspicionOf(const Exchange& exchange) const = 0;

private:
    using Key = std::pair<int, std::string>; // the route and the suspicion
    struct Suspect {
        std::optional<Recipe> untried;
        int generation = 0; // of the target that showed it
        bool lostToRestart = false; // the data that showed it may have gone
        int tries = 0;
        int64_t uncounted = 0; // hits since it was first seen
        std::vector<Finding> shown; // only what names them
    };

    std::string_view replayOption() const override { return "profile=timeline"; }
    std::pair<int, int> replaysFor(const Finding& /*finding*/) const override { return {2, 2}; }
    // One firing settles every suspect that it shows again, as the steps of a sequence often are.
    void settle(const Key& key);
    void takeTimelines(const Firing& firing, int route, Suspect& suspect);
    void settleUpTo(size_t most);
    // Load does not measure single requests, so some of each route are sent afterwards.
    void sampleRoutes();

    std::map<Key, Suspect> m_suspects;
    bool m_anyUntried = false;
    bool m_overflowed = false;
    std::optional<Check> m_sampling;
};

} // namespace basquin
