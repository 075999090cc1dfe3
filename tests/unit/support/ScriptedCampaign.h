#pragma once

#include "campaign/DriverContext.h"
#include "store/StoredCampaign.h"
#include "support/ScriptedTarget.h"

namespace basquin::test {

using Call = ScriptedTarget::Call;

// A whole explore campaign on a scripted target, from its grammar to its folder. It makes 100 iterations.
struct ScriptedCampaign {
    explicit ScriptedCampaign(const std::string& grammar);

    ScriptedTarget target;
    CampaignSettings settings;
    CampaignControl control;
    DetectorFactory detectors = standardDetectors;
    CampaignResult result;

    // Returns the exit code.
    int run();
    // "KIND ROUTE" of each finding that fails the run, sorted, one a line.
    std::string failing() const;
    // These throw if there is none.
    const Finding& finding(Kind kind) const;
    StoredCampaign stored() const;
    // "checked", "off" or "incomplete", and the reason after a colon if `withReason`.
    std::string check(Kind kind, bool withReason = false) const;
    std::string problem() const { return result.summary.problem.value_or(""); }
    // "still happens", "gone", or the problem.
    std::string replay(Kind kind, ScriptedTarget& on) const;
};

} // namespace basquin::test
