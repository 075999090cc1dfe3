#pragma once

#include "grammar/Grammar.h"
#include "model/LoadPlan.h"
#include "model/Policy.h"
#include "target/TargetSettings.h"

namespace basquin {

// What a replay needs to know of the campaign that made a finding. The JVM's options and environment are not stored,
// since they may hold secrets.
struct CampaignSetup {
    TargetSettings target;
    Policy policy;
    double timeoutSeconds = 10;
    std::optional<GrammarSources> grammar;
    LoadThresholds thresholds;
    // Each setting that a project holds, by its key, as a command line spells it. settingsOf() reads them, so a new
    // one needs no member here. The earliest folders have none.
    std::map<std::string, std::vector<std::string>> settings;
};

} // namespace basquin
