#pragma once

#include "detect/Detector.h"

namespace basquin {

// Latency under load, from each route's percentiles.
class PercentileDetector final : public Detector {
public:
    explicit PercentileDetector(Inspection& inspection);

    void observeLoad(const LoadFigures& figures) override;
    void confirm() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& /*finding*/, const Recipe& /*recipe*/) override { return false; }

private:
    // A percentile that is over its budget by too few requests to say so.
    struct Doubt {
        Finding finding;
        int route = -1;
        bool isGiven = false; // the budget is the user's
    };

    void judge(int route, const LoadFigures& figures);
    Finding findingOn(int route, Kind kind, double worstMs) const;
    std::optional<Finding> judgeBudgets(int route, const Histogram& all, const Histogram& warm) const;
    std::optional<Finding> judgeSpread(int route, const Histogram& warm) const;
    bool isVictim(const Finding& finding, int route, const LoadFigures& figures) const;
    // False when it had to stop first.
    bool tryAlone(Doubt& doubt);

    std::set<Kind> m_starved;
    std::vector<Doubt> m_doubts;
    std::set<int> m_slowOnlyOnce;
    bool m_soughtLimit = false;
};

} // namespace basquin
