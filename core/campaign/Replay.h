#pragma once

#include "campaign/Campaign.h"
#include "store/StoredCampaign.h"

namespace basquin {

struct ReplayOutcome {
    bool stillHappens = false;
    Finding finding; // with this replay's score and evidence
};

// Replays a stored finding against a target, which may be the stored one, and minimises it on request. A problem means
// that the replay says nothing either way. Setting `stop` ends it early. `given` overrides the process's environment.
Result<ReplayOutcome> replayFinding(const CampaignSetup& setup, Finding finding, const TargetSettings& target,
                                    bool minimiseToo, const std::atomic<bool>& stop, const Environment& given = {});

} // namespace basquin
