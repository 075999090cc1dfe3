#pragma once

#include "fleet/Pusher.h"
#include "grammar/Recipe.h"
#include "load/LoadPlan.h"
#include "store/Summary.h"
#include "target/JacocoServer.h"
#include "target/Target.h"
#include "triage/Finding.h"
#include "triage/Policy.h"

#include <atomic>

namespace basquin {

// Code with no HTTP in front: a class that implements com.basquin.runner.IterationTarget.
struct InProcessSettings {
    std::string className;
    std::string inputFolder;
};

struct CampaignSettings {
    enum class Mode { Explore, Load, InProcess };

    Mode mode = Mode::Explore;
    TargetSettings target;
    std::shared_ptr<const Grammar> grammar; // null when load replays a corpus
    std::vector<Recipe> corpus; // what load replays, or what explore starts from
    Environment environment; // overrides the process's, for ${env:NAME}
    std::string folder;
    uint64_t seed = 1;

    // It ends at whichever comes first; with neither, when it is stopped.
    std::optional<Duration> duration;
    std::optional<int64_t> count; // iterations, or requests under load

    Policy policy;
    Duration timeout = std::chrono::seconds(10);
    Duration triage = std::chrono::seconds(60);
    size_t maxBodyBytes = ResponseParser::Expectation().maxBodyBytes;

    bool feedback = true;
    bool strictGrammar = false;
    bool resume = false; // the explore campaign in the folder
    int restarts = 3; // of a Tomcat that we launched, when it goes down
    bool resetWhenDirty = false; // also restart it after a spin, a deadlock or a hang

    LoadPlan plan;
    LoadThresholds thresholds;
    InProcessSettings inProcess;

    DashboardSettings dashboard;
    std::optional<Shard> shard; // it takes a seed of its own, and its share of the rate, the users and the count
    JacocoServer jacoco; // for load, which gets no coverage from the valve
};

// What a view gets, about ten times a second and once more at the end.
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
