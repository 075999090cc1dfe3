#pragma once

#include "detect/Detector.h"

namespace basquin {

// The lock or pool that limits throughput under load.
class ContentionDetector final : public Detector {
public:
    explicit ContentionDetector(Inspection& inspection)
        : Detector(inspection, {Kind::Contention})
    {
    }

    void observeLoad(const LoadFigures& figures) override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& /*finding*/, const Recipe& /*recipe*/) override { return false; }

private:
    void state(const Contention& contention, bool wasSought);

    std::optional<Check> m_check;
};

} // namespace basquin
