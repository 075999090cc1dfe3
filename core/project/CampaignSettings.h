#pragma once

#include "fleet/Pusher.h"
#include "grammar/Renderer.h"
#include "model/CampaignState.h"
#include "model/LoadPlan.h"
#include "model/Policy.h"
#include "store/CampaignSetup.h"
#include "target/JacocoServer.h"
#include "target/TargetSettings.h"

namespace basquin {

// Code with no HTTP in front: a class that implements com.basquin.runner.IterationTarget.
struct InProcessSettings {
    std::string className;
    std::string inputFolder;
};

// SettingsTable.cpp has a row for each member that a user can set.
struct CampaignSettings {
    CampaignMode mode = CampaignMode::Explore;
    TargetSettings target;
    std::shared_ptr<const Grammar> grammar; // null when load replays a corpus
    std::vector<Recipe> corpus; // what load replays, or what explore starts from
    bool scan = false; // explore, with a grammar that it discovers first, and a brief load afterwards
    std::string retest; // a campaign folder, whose findings' inputs are sent first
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
    bool beyondGrammar = false; // on another machine too
    bool resume = false; // the explore campaign in the folder
    int restarts = 3; // of a Tomcat that we launched, when it goes down
    bool resetWhenDirty = false; // also restart it after a spin, a deadlock or a hang

    LoadPlan plan;
    LoadThresholds thresholds;
    std::vector<std::string> racePackages; // libraries whose calls are watched for races too
    InProcessSettings inProcess;

    DashboardSettings dashboard;
    std::optional<Shard> shard; // it takes a seed of its own, and its share of the rate, the users and the count
    JacocoServer jacoco; // for load on a target with no valve

    std::vector<std::string> sources; // folders and jars, for reports

    // The files that were named. Whoever starts the campaign reads them into the members above.
    std::string projectPath;
    std::string grammarPath;
    std::string corpusPath;
    std::string baselinePath;
};

// What the campaign's folder keeps of them.
CampaignSetup setupOf(const CampaignSettings& settings);
// The reverse, without the grammar. What the folder does not have is at its default.
CampaignSettings settingsOf(const CampaignSetup& setup, CampaignMode mode);

} // namespace basquin
