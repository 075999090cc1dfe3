#pragma once

#include "detect/TimelineDetector.h"

namespace basquin {

// One statement or outbound call, run in a loop for the rows of an earlier result.
class RepeatDetector final : public TimelineDetector {
public:
    explicit RepeatDetector(Inspection& inspection)
        : TimelineDetector(inspection, Kind::RepeatedQuery)
    {
    }

private:
    std::string suspicionOf(const Exchange& exchange) const override;
    std::vector<Finding> judge(const Exchange& exchange) const override;
};

} // namespace basquin
