#pragma once

#include "campaign/Campaign.h"
#include "store/StoredCampaign.h"
#include "target/Target.h"

namespace basquin {

struct ReplayOutcome {
    bool stillHappens = false;
    Finding finding; // with this replay's score and evidence, to show
    Finding toStore; // the same with its recipe as it was sent, for updateFinding()
};

// Replays a finding of the campaign in that folder against a target, which may be the stored one, and minimises it on
// request. A problem means that the replay says nothing either way. Setting `stop` ends it early. `given` overrides the
// process's environment.
Result<ReplayOutcome> replayFinding(const std::string& folder, const CampaignSetup& setup, Finding finding,
                                    const TargetSettings& target, bool minimiseToo, const std::atomic<bool>& stop,
                                    const Environment& given = {});

// The same for a finding of requests, on the target that `open` gives.
using TargetOpener = std::function<Result<std::shared_ptr<Target>>(const RunOptions&)>;
Result<ReplayOutcome> replayFindingOn(const TargetOpener& open, const std::string& folder, const CampaignSetup& setup,
                                      Finding finding, bool minimiseToo, const std::atomic<bool>& stop,
                                      const Environment& given = {});

} // namespace basquin
