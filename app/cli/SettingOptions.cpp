#include "SettingOptions.h"

#include "project/Project.h"
#include "project/SettingsTable.h"

namespace basquin {
namespace {

// The other flags are read later, and override it.
void useProject(Command& command, CampaignSettings& settings)
{
    const auto project = readProject(settings.projectPath);
    if (!project)
        return command.fail(project.problem());
    const bool load = settings.mode == CampaignMode::Load;
    settings = project->settingsFor(settings.mode);
    settings.folder = unusedCampaignFolder(project->campaignsPath);
    if (command.given("--war") || command.given("--url")) {
        settings.target.url.clear();
        settings.target.moreUrls.clear();
    }
    if (command.given("--url"))
        settings.target.tomcat = {};
    // Whichever limit comes first ends the campaign, so the project's would cut the given one short.
    if (command.given("--duration") || command.given(load ? "--requests" : "--iterations")
        || (load && command.given("--find-limit"))) {
        settings.duration.reset();
        settings.count.reset();
    }
    for (const Setting& setting : allSettings()) {
        // A campaign that is resumed is not in a new folder.
        const Json value = setting.member.get(settings);
        if (!value.is_null() && value != false && (setting.flag != "--out" || load || !command.given("--resume")))
            command.supply(setting.flag);
    }
}

void addFlag(Command& command, const Setting& setting, Setting::Use use, CampaignSettings& settings)
{
    const std::string help = setting.helpFor(use, settings);
    if (setting.type.form == ValueType::Form::Switch)
        return command.flag(setting.flag, help, [&] { setting.member.set(settings, setting.defaultValue() == false); });
    command.option(setting.flag, setting.type.name, help, [&](const std::string& word) {
        auto problem = setting.take(settings, word);
        if (!problem && setting.flag == "--project")
            useProject(command, settings);
        return problem;
    });
}

} // namespace

void addSettings(Command& command, Setting::Use use, CampaignSettings& settings)
{
    for (const Setting& setting : allSettings()) {
        if (setting.flag.empty() || !(setting.uses & use))
            continue;
        command.section(headingOf(setting.section));
        addFlag(command, setting, use, settings);
        // A replay may take what a flag needs from its campaign, and a scan from its argument.
        if (const Setting* needed = findSetting(setting.details.needs);
            needed && (needed->uses & use) && use != Setting::Replay && use != Setting::Scan)
            command.onlyWith({setting.flag}, needed->flag);
    }
}

void addSettings(Command& command, const std::vector<std::string>& flags, CampaignSettings& settings)
{
    for (const std::string& flag : flags)
        addFlag(command, *findSetting(flag), Setting::Explore, settings);
}

} // namespace basquin
