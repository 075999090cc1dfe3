#include "support/ScriptedCampaign.h"

#include "campaign/Replay.h"
#include "grammar/GrammarFile.h"
#include "support/Process.h"

#include <algorithm>
#include <stdexcept>

namespace basquin::test {

ScriptedCampaign::ScriptedCampaign(const std::string& grammar)
{
    ParsedGrammar parsed = parseGrammarSources({grammar, {}});
    if (parsed.hasErrors())
        throw std::runtime_error(diagnosticsText("grammar", parsed.diagnostics));
    settings.grammar = std::make_shared<const Grammar>(std::move(parsed.grammar));
    settings.folder = scratchPath("scripted");
    settings.count = 100;
    settings.target.tomcat.application = "scripted.war";
}

int ScriptedCampaign::run()
{
    auto ended = runCampaignOn({&target}, detectors, settings, control, {});
    if (!ended)
        throw std::runtime_error(ended.problem().message);
    result = std::move(*ended);
    return static_cast<int>(result.exitCode);
}

std::string ScriptedCampaign::failing() const
{
    std::vector<std::string> lines;
    for (const Finding& each : result.findings) {
        if (each.failsRun())
            lines.push_back(std::string(nameOf(each.kind)) + " " + each.route);
    }
    std::ranges::sort(lines);
    return joined(lines, "\n");
}

const Finding& ScriptedCampaign::finding(Kind kind) const
{
    const auto found = std::ranges::find(result.findings, kind, &Finding::kind);
    if (found == result.findings.end())
        throw std::runtime_error("there is no " + std::string(nameOf(kind)) + " among: " + failing());
    return *found;
}

StoredCampaign ScriptedCampaign::stored() const
{
    auto campaign = readCampaign(settings.folder);
    if (!campaign)
        throw std::runtime_error(campaign.problem().message);
    return *campaign;
}

std::string ScriptedCampaign::check(Kind kind, bool withReason) const
{
    const Check found = checkOf(result.summary.checks, kind);
    return (found.state == Check::State::Checked   ? "checked"
                : found.state == Check::State::Off ? "off"
                                                   : "incomplete")
        + (withReason ? ": " + found.reason : "");
}

std::string ScriptedCampaign::replay(Kind kind, ScriptedTarget& on) const
{
    const StoredCampaign campaign = stored();
    const auto open = [&on](const RunOptions&) -> Result<std::shared_ptr<Target>> {
        return std::shared_ptr<Target>(&on, [](Target*) {});
    };
    const auto outcome =
        replayFindingOn(open, settings.folder, campaign.setup,
                        *std::ranges::find(campaign.findings, finding(kind).id, &Finding::id), false, control.stop);
    return !outcome ? outcome.problem().message : outcome->stillHappens ? "still happens" : "gone";
}

} // namespace basquin::test
