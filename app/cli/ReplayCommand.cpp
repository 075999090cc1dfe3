#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "campaign/Replay.h"
#include "project/SettingsTable.h"
#include "report/TextReport.h"

namespace basquin {
namespace {

struct ReplayOptions {
    std::string folder;
    std::string findingId;
    CampaignSettings given;
    bool minimise = false;
};

// What the command line does not say is as it was in the campaign.
TargetSettings targetFor(CampaignSettings given, const StoredCampaign& campaign)
{
    CampaignSettings stored = settingsOf(campaign.setup, campaign.summary.mode);
    if (!given.target.url.empty() || !given.target.tomcat.application.empty()) {
        for (const char* flag : {"--url", "--war", "--tomcat"})
            findSetting(flag)->member.set(stored, {});
    }
    for (const Setting& setting : allSettings()) {
        if ((setting.uses & Setting::Replay) && setting.member.get(given) == setting.defaultValue())
            setting.member.set(given, setting.member.get(stored));
    }
    return given.target;
}

ExitCode replay(const ReplayOptions& options)
{
    const auto campaign = readCampaign(options.folder);
    if (!campaign)
        return report(campaign.problem());
    std::vector<const Finding*> matches;
    for (const Finding& finding : campaign->findings) {
        if (finding.id.starts_with(options.findingId))
            matches.push_back(&finding);
    }
    if (matches.size() != 1)
        return report({ExitCode::BadInput,
                       options.folder + " has "
                           + (matches.empty() ? "no finding " : "several findings that start with ") + options.findingId
                           + "; 'basquin report " + options.folder + "' lists them"});

    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    const auto outcome = replayFinding(options.folder, campaign->setup, *matches.front(),
                                       targetFor(options.given, *campaign), options.minimise, stop);
    if (!outcome)
        return report(outcome.problem());
    if (!outcome->stillHappens) {
        print("It no longer happens: " + std::string(nameOf(outcome->finding.kind)) + " on " + outcome->finding.route
              + " was " + proofText(outcome->finding) + ".");
        return ExitCode::Clean;
    }
    print("It still happens.\n\n" + findingText(outcome->finding, true));
    // That a fixed build passes does not undo what the campaign found, so only a confirmation is stored.
    if (const auto problem = updateFinding(options.folder, outcome->toStore))
        report(*problem);
    return ExitCode::Findings;
}

} // namespace

void addReplayCommand(CommandLine& line)
{
    const auto options = std::make_shared<ReplayOptions>();
    Command& command =
        line.add("replay", "See whether a finding still happens, by default on the campaign's own target");
    command.argument("DIR", options->folder, "The campaign's folder");
    command.argument("FINDING_ID", options->findingId, "The finding's id, or its start");
    command.flag("--minimise", "Also shrink its input", [options] { options->minimise = true; });
    addSettings(command, Setting::Replay, options->given);
    command.onRun([options] { return replay(*options); });
}

} // namespace basquin
