#pragma once

#include "campaign/Campaign.h"
#include "model/Fault.h"
#include "store/StoredCampaign.h"
#include "target/Target.h"

namespace basquin {

struct ReplayOutcome {
    bool stillHappens = false;
    Finding finding; // with this replay's score and evidence, to show
    Finding toStore; // the same with its recipe as it was sent, for updateFinding()
    std::string response; // the last that its route gave, redacted
};

// Replays a finding of the campaign in that folder against a target, which may be the stored one, and minimises it on
// request. A problem means that the replay says nothing either way. Setting `stop` ends it early. `given` overrides the
// process's environment.
Result<ReplayOutcome> replayFinding(const std::string& folder, const CampaignSetup& setup, Finding finding,
                                    const TargetSettings& target, bool minimiseToo, const std::atomic<bool>& stop,
                                    const Environment& given = {});

// Replays each fault's findings until one still happens. They share a server that is launched, for as long as nothing
// has harmed it. It calls `onBegin` before each finding and `onOutcome` after it.
struct ReplayListener {
    std::function<void(const Finding&)> onBegin;
    std::function<void(const Finding&, const Result<ReplayOutcome>&)> onOutcome;
};
void replayFaults(const std::string& folder, const CampaignSetup& setup, const std::vector<Fault>& faults,
                  const TargetSettings& target, bool minimiseToo, const std::atomic<bool>& stop,
                  const Environment& given, const ReplayListener& listener);
// Those of a fault's findings that must be gone for it to be: the others only suffered from its leak.
std::vector<const Finding*> findingsToReplay(const Fault& fault);
// As replayFinding, for a finding of requests, on the target that `open` gives.
using TargetOpener = std::function<Result<std::shared_ptr<Target>>(const RunOptions&)>;
Result<ReplayOutcome> replayFindingOn(const TargetOpener& open, const std::string& folder, const CampaignSetup& setup,
                                      Finding finding, bool minimiseToo, const std::atomic<bool>& stop,
                                      const Environment& given = {});

} // namespace basquin
