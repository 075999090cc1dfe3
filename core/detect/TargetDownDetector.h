#pragma once

#include "detect/Detector.h"

namespace basquin {

// The target has died, stopped answering or been restarted. It marks the inspection as down, for the driver to act on.
class TargetDownDetector final : public Detector {
public:
    explicit TargetDownDetector(Inspection& inspection)
        : Detector(inspection, {Kind::TargetDown})
    {
    }

    void observeFiring(const Firing& firing) override;
    void observeSilence() override;
    void confirm() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    Finding afterLastRequest(const std::string& why) const;

    bool m_lookedAtTheEnd = false;
};

} // namespace basquin
