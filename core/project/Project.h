#pragma once

#include "project/CampaignSettings.h"

namespace basquin {

constexpr std::string_view projectSuffix = ".basquin.json";

// What NAME.basquin.json holds; docs/formats.md describes it. Paths are absolute here, and relative in the file.
struct Project {
    std::string grammarPath;
    std::string baselinePath;
    std::string campaignsPath;
    // Both have the same target, policy, seed, time-out and triage, which are written from `explore`. The grammar, the
    // folder and Policy::known are left to fill in.
    CampaignSettings explore;
    CampaignSettings load;
};

// Its baseline and its campaigns are beside the file, and named after it.
Project defaultProject(const std::string& path);

// The JVM's environment variables get their values from ours. One that is not set gets "${env:NAME}", and is reported
// when a JVM is started.
Result<Project> readProject(const std::string& path);
Result<Project> parseProject(std::string_view text, const std::string& path);
// Writes no secret, and nothing that could not be read back.
[[nodiscard]] std::optional<Problem> writeProject(const std::string& path, const Project& project);
// The environment variables that the file names in place of secrets, and that must be set when it is next used.
std::vector<std::string> variablesNeededBy(const Project& project);

// A folder in `parent`, named after the time, that does not exist yet.
std::string unusedCampaignFolder(const std::string& parent);

} // namespace basquin
