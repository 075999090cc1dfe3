#pragma once

#include "project/Setting.h"

namespace basquin {

constexpr std::string_view projectSuffix = ".basquin.json";

// What NAME.basquin.json holds; docs/formats.md describes it. Paths are absolute here, and relative in the file.
struct Project {
    std::string grammarPath;
    std::string baselinePath;
    std::string campaignsPath;
    // What the two modes share, such as the target and the policy, is read from `explore`.
    CampaignSettings explore;
    CampaignSettings load;

    // For a setting that has a key.
    Json valueOf(const Setting& setting) const;
    void set(const Setting& setting, const Json& value);
    // The files that it names are left to read, and the folder to choose.
    CampaignSettings settingsFor(CampaignMode mode) const;
    // The other mode's own settings stay as they are.
    void adopt(const CampaignSettings& settings);
};

// Its baseline and its campaigns are beside the file, and named after it.
Project defaultProject(const std::string& path);

// The JVM's variables get "${env:NAME}" for their values, so no secret is read until a JVM is started.
Result<Project> readProject(const std::string& path);
Result<Project> parseProject(std::string_view text, const std::string& path);
// Writes no secret, and nothing that could not be read back.
[[nodiscard]] std::optional<Problem> writeProject(const std::string& path, const Project& project);

// A folder in `parent`, named after the time, that does not exist yet.
std::string unusedCampaignFolder(const std::string& parent);

} // namespace basquin
