#pragma once

#include "common/Result.h"
#include "model/Finding.h"
#include "model/Summary.h"

namespace basquin {

// How the traffic ended, beside what the summary says.
struct Ending {
    bool stopped = false; // by the user
    bool hardBreach = false;
    bool targetLost = false; // no replica was left
    int64_t stepsServed = 0; // without the login's
    double toleratedFailureShare = 0;
};

struct CampaignVerdict {
    ExitCode exitCode = ExitCode::Untrustworthy;
    CampaignState state = CampaignState::Failed;
    std::optional<std::string> problem;
    Checks checks;
};

// A pure function. The summary has the detectors' checks, and any problem that ended the campaign. No check stands if
// the run did not do what it set out to do.
CampaignVerdict verdictOf(const Summary& summary, const std::vector<Finding>& findings, const Ending& ending);

} // namespace basquin
