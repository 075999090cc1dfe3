#pragma once

#include "detect/Detector.h"

namespace basquin {

// Queues without a bound that requests fill faster than they drain. In a campaign a route has only its share of the
// time, so each that adds to one is also fired back to back.
class QueueDetector final : public Detector {
public:
    explicit QueueDetector(Inspection& inspection)
        : Detector(inspection, {Kind::QueueGrowth})
    {
    }

    std::optional<Check> lacks(Kind /*kind*/) const override { return m_inspection.blindnessBelow(); }
    void observeStatus(const TargetStatus& status) override;
    void betweenFirings() override;
    void confirm() override;
    Check conclude(Kind /*kind*/) const override { return m_check; }
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    // How a queue has fared under load, since it was last short.
    struct Climb {
        Instant since;
        int64_t firstDepth = 0;
        int64_t depth = 0;
        Instant until;
    };
    struct Burst {
        int64_t firings = 0;
        int64_t bytes = 0;
        Recipe feeding;
    };

    Finding findingOf(const Backlog& backlog) const;
    void followClimb(const Backlog& backlog);
    Burst fireFor(Duration time, int64_t maxItems, const std::function<Recipe()>& source);
    // The route's part in each queue, by queue. Empty if the valve did not say.
    std::optional<std::map<int, Backlog>> backlogsOf(int route);
    // The finding, if a queue of the route's goes on growing. A problem means that it could not tell.
    Result<std::optional<Finding>> hunt(int route, const std::function<Recipe()>& source);
    void investigate(const Backlog& backlog);

    std::vector<Backlog> m_backlogs; // in the last status
    std::map<int, Climb> m_climbs; // by queue
    std::set<int> m_hunted; // routes
    std::set<int> m_triedEarly;
    int64_t m_maxHeapBytes = 0;
    bool m_inTriage = false;
    Check m_check;
};

} // namespace basquin
