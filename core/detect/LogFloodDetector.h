#pragma once

#include "detect/TimelineDetector.h"

namespace basquin {

// Stack traces or kilobytes that an input has logged every time.
class LogFloodDetector final : public TimelineDetector {
public:
    explicit LogFloodDetector(Inspection& inspection)
        : TimelineDetector(inspection, Kind::LogFlood)
    {
    }

private:
    std::string suspicionOf(const Exchange& exchange) const override;
    std::vector<Finding> judge(const Exchange& exchange) const override;
};

} // namespace basquin
