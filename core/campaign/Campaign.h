#pragma once

#include "model/Finding.h"
#include "model/Summary.h"
#include "project/CampaignSettings.h"

#include <atomic>

namespace basquin {

// What a view gets, two to ten times a second and once more at the end.
struct Snapshot {
    Summary summary;
    std::vector<Finding> changedFindings; // new or different since the last snapshot
    std::string activity; // what it is busy with, in a few words
    std::optional<std::string> targetLog; // the end of our own Tomcat's, when it has changed
};

// Any thread, and a signal handler, may set these.
struct CampaignControl {
    std::atomic<bool> stop = false; // end now, with a summary
    std::atomic<bool> finishEarly = false; // go on to triage
    std::atomic<bool> paused = false; // send nothing, and hold the clock
};

struct CampaignResult {
    Summary summary;
    std::vector<Finding> findings; // the gravest first
    ExitCode exitCode = ExitCode::Clean;
};

// Called on the campaign's thread.
using SnapshotListener = std::function<void(std::shared_ptr<const Snapshot>)>;

// Runs it on the calling thread, from launching the target to the closed folder. A problem means that it never began,
// and then nothing was written.
Result<CampaignResult> runCampaign(const CampaignSettings& whole, CampaignControl& control,
                                   const SnapshotListener& listener);

} // namespace basquin
