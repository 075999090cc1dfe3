#pragma once

#include "detect/Detector.h"

namespace basquin {

// Latency under load, from each route's percentiles.
class PercentileDetector final : public Detector {
public:
    explicit PercentileDetector(Inspection& inspection);

    void observeLoad(const LoadFigures& figures) override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& /*finding*/, const Recipe& /*recipe*/) override { return false; }

private:
    Finding findingOn(int route, Kind kind, double worstMs) const;
    std::optional<Finding> judgeBudgets(int route, const Histogram& all, const Histogram& warm) const;
    std::optional<Finding> judgeSpread(int route, const Histogram& warm) const;

    std::set<Kind> m_starved;
};

} // namespace basquin
