#pragma once

#include "detect/DetectorSet.h"

namespace basquin {

// What the campaign that made a finding has kept for its replay.
struct FindingContext {
    CampaignMode mode = CampaignMode::Explore;
    std::vector<JournalEntry> history;
    bool historyStallsTarget = false;
};

// Whether a stored finding still happens, with this replay's score and evidence written into it. False means that it
// could have shown and did not. A problem means that the replay could not tell.
Result<bool> stillHappens(DetectorSet& detectors, Finding& finding, const FindingContext& context);

} // namespace basquin
