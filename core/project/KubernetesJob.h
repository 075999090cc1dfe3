#pragma once

#include "common/Result.h"
#include "grammar/Grammar.h"

namespace basquin {

struct JobSettings {
    std::string name = "basquin";
    std::string image;
    std::string secret = "basquin";
    std::string dashboard;
    int shards = 1;
    std::vector<std::string> arguments; // "explore" or "load", and its options
};

// ConfigMaps with the grammar and an Indexed Job of drivers, as JSON for kubectl.
Result<std::string> jobManifest(const JobSettings& settings, const GrammarSources& grammar);

} // namespace basquin
