#include "Commands.h"
#include "Console.h"
#include "SettingOptions.h"
#include "campaign/Replay.h"
#include "project/SettingsTable.h"
#include "report/FindingExport.h"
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

// One finding, or all of a fault's.
Result<std::vector<const Finding*>> findingsNamed(const ReplayOptions& options, const StoredCampaign& campaign)
{
    std::vector<std::vector<const Finding*>> ofFindings;
    std::vector<std::vector<const Finding*>> ofFaults;
    for (const Fault& fault : faultsOf(campaign.findings)) {
        if (fault.id.starts_with(options.findingId))
            ofFaults.push_back(fault.findings);
        for (const Finding* finding : fault.findings) {
            if (finding->id.starts_with(options.findingId))
                ofFindings.push_back({finding});
        }
    }
    const auto& matches = ofFindings.empty() ? ofFaults : ofFindings;
    if (matches.size() == 1)
        return matches.front();
    return Problem{ExitCode::BadInput,
                   options.folder + " has "
                       + (matches.empty() ? "no finding or fault " : "several findings that start with ")
                       + options.findingId + "; 'basquin report " + options.folder + "' lists them"};
}

ExitCode printOutcome(const std::string& folder, const Result<ReplayOutcome>& outcome)
{
    constexpr size_t responseBytes = 600;
    if (!outcome)
        return report(outcome.problem());
    std::string response = "Its response: " + elided(trimmed(outcome->response), responseBytes);
    replaceAll(response, "\r", "");
    replaceAll(response, "\n", "\n      ");
    response = outcome->response.empty() ? "" : "    " + response + "\n";
    if (!outcome->stillHappens) {
        print("It no longer happens: " + std::string(nameOf(outcome->finding.kind)) + " on " + outcome->finding.route
              + " was " + proofText(outcome->finding) + ".\n" + response);
        return ExitCode::Clean;
    }
    print("It still happens.\n\n" + findingText(outcome->finding, true) + response);
    // That a fixed build passes does not undo what the campaign found, so only a confirmation is stored.
    if (const auto problem = updateFinding(folder, outcome->toStore))
        report(*problem);
    return ExitCode::Findings;
}

// A fault is gone only when it is gone on every route.
ExitCode replay(const ReplayOptions& options)
{
    const auto campaign = readCampaign(options.folder);
    if (!campaign)
        return report(campaign.problem());
    std::vector<Fault> faults = faultsOf(campaign->findings);
    if (!options.findingId.empty()) {
        const auto findings = findingsNamed(options, *campaign);
        if (!findings)
            return report(findings.problem());
        faults = {{{}, *findings}};
    } else if (faults.empty()) {
        return report({ExitCode::BadInput, options.folder + " has no fault to replay"});
    }
    static std::atomic<bool> stop = false;
    stopOnSignal(stop);
    std::set<ExitCode> codes;
    const auto onBegin = [&](const Finding& finding) {
        if (options.findingId.empty())
            printNote("Replaying " + faultHeading({{}, {&finding}}));
    };
    const auto onOutcome = [&](const Finding&, const Result<ReplayOutcome>& outcome) {
        if (*codes.insert(printOutcome(options.folder, outcome)).first == ExitCode::BadInput)
            stop = true;
    };
    replayFaults(options.folder, campaign->setup, faults, targetFor(options.given, *campaign), options.minimise, stop,
                 {}, {onBegin, onOutcome});
    for (const ExitCode code : {ExitCode::Findings, ExitCode::BadInput, ExitCode::Untrustworthy}) {
        if (codes.contains(code))
            return code;
    }
    return stop ? ExitCode::Untrustworthy : ExitCode::Clean;
}

ExitCode printCurl(const ReplayOptions& options)
{
    const auto campaign = readCampaign(options.folder);
    const auto findings = campaign ? findingsNamed(options, *campaign) : campaign.problem();
    if (!findings)
        return report(findings.problem());
    const std::string& url = options.given.target.url;
    if (url.empty() && !campaign->summary.target.application.empty())
        printNote(
            "warning: the campaign's own server has ended; start one with 'basquin serve', or give another's --url");
    printData(curlScript(*findings->front(), url.empty() ? lastingUrlOf(campaign->summary.target) : url));
    return ExitCode::Clean;
}

} // namespace

void addReplayCommand(CommandLine& line)
{
    const auto options = std::make_shared<ReplayOptions>();
    Command& command =
        line.add("replay", "See whether a finding still happens, by default on the campaign's own target");
    command.argument("DIR", options->folder, "The campaign's folder");
    command.text("ID", "", options->findingId, "The id of a finding or a fault, or its start (default: every fault)");
    command.flag("--minimise", "Also shrink its input", [options] { options->minimise = true; });
    addSettings(command, Setting::Replay, options->given);
    command.onRun([options] { return replay(*options); });

    Command& curl = line.add("curl", "Print the curl command, or the script, that reproduces a finding");
    curl.argument("DIR", options->folder, "The campaign's folder");
    curl.argument("ID", options->findingId, "The id of a finding or a fault, or its start");
    curl.text("--url", "URL", options->given.target.url,
              "Where to send it (default: the campaign's target, or 'basquin serve')");
    curl.onRun([options] { return printCurl(*options); });
}

} // namespace basquin
