#include "ProjectOption.h"

#include "project/Project.h"
#include "store/Baseline.h"

#include <filesystem>

namespace basquin {
namespace {

void useBaseline(Command& command, const std::string& path, Policy& policy)
{
    if (const auto baseline = readBaseline(path))
        policy.known = knownIds(*baseline);
    else
        command.fail(baseline.problem());
}

void useProject(Command& command, const Project& project, CampaignSettings& settings)
{
    const bool load = settings.mode == CampaignMode::Load;
    settings = load ? project.load : project.explore;
    settings.folder = unusedCampaignFolder(project.campaignsPath);
    if (command.given("--war") || command.given("--url")) {
        settings.target.url.clear();
        settings.target.moreUrls.clear();
    }
    if (command.given("--url"))
        settings.target.tomcat = {};
    // Whichever limit comes first ends the campaign, so the project's would cut the given one short.
    if (command.given("--duration") || command.given(load ? "--requests" : "--iterations")) {
        settings.duration.reset();
        settings.count.reset();
    }
    if (!command.given("--baseline"))
        useBaseline(command, project.baselinePath, settings.policy);

    for (const auto& [name, supplied] : {std::pair("--url", !settings.target.url.empty()),
                                         {"--war", !settings.target.tomcat.application.empty()},
                                         {"--grammar", !project.grammarPath.empty()},
                                         {"--duration", settings.duration || settings.count},
                                         {"--out", load || !command.given("--resume")}}) {
        if (supplied)
            command.supply(name);
    }
}

} // namespace

void addProjectOption(Command& command, CampaignSettings& settings, std::string& grammarPath)
{
    command.option("--project", "FILE", "Settings from a NAME.basquin.json, which the other options override",
                   [&](const std::string& path) {
                       if (const auto project = readProject(path)) {
                           grammarPath = project->grammarPath;
                           useProject(command, *project, settings);
                       } else {
                           command.fail(project.problem());
                       }
                       return std::nullopt;
                   });
}

void addBaselineOption(Command& command, Policy& policy)
{
    command.option("--baseline", "FILE", "Known findings, which neither stop nor fail the run",
                   [&](const std::string& path) -> std::optional<std::string> {
                       if (std::error_code ignored; !std::filesystem::exists(path, ignored))
                           return "a file that exists; 'basquin baseline DIR FILE' makes one";
                       useBaseline(command, path, policy);
                       return std::nullopt;
                   });
}

} // namespace basquin
