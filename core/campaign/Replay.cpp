#include "campaign/Replay.h"

#include "campaign/InProcessRun.h"
#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "http/ResponseExcerpt.h"
#include "target/ValveTarget.h"
#include "triage/History.h"
#include "triage/Reproduction.h"
#include "triage/Triage.h"

#include <QTemporaryDir>

namespace basquin {
namespace {

// A short campaign of its own.
Result<bool> showsInProcess(const CampaignSettings& base, const Finding& finding, const std::atomic<bool>& stop)
{
    const QTemporaryDir folder;
    CampaignSettings settings = base;
    settings.folder = folder.path().toStdString();
    CampaignControl control;
    const auto result = runCampaign(settings, control, [&](const auto&) { control.stop = stop.load(); });
    if (!result)
        return result.problem();
    if (std::ranges::count(result->findings, finding.id, &Finding::id) > 0)
        return true;
    if (const Check check = checkOf(result->summary.checks, finding.kind); check.state != Check::State::Checked)
        return Problem{ExitCode::Untrustworthy,
                       "the replay could not tell: " + result->summary.problem.value_or(check.reason)};
    return false;
}

Result<ReplayOutcome> replayInProcess(const CampaignSetup& setup, Finding finding, CampaignSettings settings,
                                      const std::atomic<bool>& stop)
{
    settings.mode = CampaignMode::InProcess;
    settings.policy = setup.policy;
    settings.timeout = fromSeconds(setup.timeoutSeconds);
    settings.count = finding.growth.empty() ? 5 : finding.growth.back().first;
    auto shown = showsInProcess(settings, finding, stop);
    if (shown && !*shown && !finding.history)
        return Problem{
            ExitCode::Untrustworthy,
            "the replay could not tell: it did not show, but it may need earlier iterations, which were not counted"};
    if (shown && !*shown && finding.history->length > 1) { // all the inputs, in turn, for as long as it first took
        settings.inProcess.inputFolder = finding.recipe.valueOf("folder")->at(0).text;
        settings.count = finding.history->length;
        shown = showsInProcess(settings, finding, stop);
    }
    if (!shown)
        return shown.problem();
    finding.replays = 1;
    finding.reproduced = *shown ? 1 : 0;
    finding.proof = *shown ? Finding::Proof::Reproduced : Finding::Proof::NotReproduced;
    return ReplayOutcome{*shown, finding, finding};
}

Result<FindingContext> contextOf(const std::string& folder, const StoredCampaign& campaign, const Finding& finding)
{
    auto history = readHistory(folder, finding);
    if (!history)
        return history.problem();
    const bool stalls = stallsTarget(*history, finding, campaign.findings);
    return FindingContext{campaign.summary.mode, std::move(*history), stalls};
}

} // namespace

Result<ReplayOutcome> replayFinding(const std::string& folder, const CampaignSetup& setup, Finding finding,
                                    const TargetSettings& targetSettings, bool minimiseToo,
                                    const std::atomic<bool>& stop, const Environment& given)
{
    if (const auto inProcess = inProcessSettingsOf(finding.recipe)) {
        CampaignSettings settings;
        settings.inProcess = *inProcess;
        settings.target = targetSettings;
        return replayInProcess(setup, std::move(finding), std::move(settings), stop);
    }

    const auto open = [&](const RunOptions& options) -> Result<std::shared_ptr<Target>> {
        auto target = ValveTarget::open(
            targetSettings, options, ValveTarget::Valve::Optional, [&stop] { return stop.load(); }, finding.replicas);
        return target ? Result<std::shared_ptr<Target>>(std::move(*target)) : target.problem();
    };
    return replayFindingOn(open, folder, setup, finding, minimiseToo, stop, given);
}

std::vector<const Finding*> findingsToReplay(const Fault& fault)
{
    std::vector<const Finding*> findings = fault.findings;
    std::erase_if(findings, [](const Finding* finding) { return !finding->drainedBy.empty(); });
    return findings.empty() ? fault.findings : findings;
}

void replayFaults(const std::string& folder, const CampaignSetup& setup, const std::vector<Fault>& faults,
                  const TargetSettings& target, bool minimiseToo, const std::atomic<bool>& stop,
                  const Environment& given, const ReplayListener& listener)
{
    std::shared_ptr<ValveTarget> shared;
    const auto open = [&](const RunOptions& options) -> Result<std::shared_ptr<Target>> {
        if (shared && !shared->beginAnother(options, randomWord(10)))
            return std::shared_ptr<Target>(shared);
        shared.reset(); // two copies of an application would fight over its files
        auto opened = ValveTarget::open(target, options, ValveTarget::Valve::Optional, [&stop] { return stop.load(); });
        if (!opened)
            return opened.problem();
        shared = std::move(*opened);
        return std::shared_ptr<Target>(shared);
    };
    for (const Fault& fault : faults) {
        for (const Finding* finding : findingsToReplay(fault)) {
            if (stop)
                return;
            listener.onBegin(*finding);
            // A longer history brings its own restart.
            if (finding->kind == Kind::ColdStart || (finding->history && finding->history->length <= 1))
                shared.reset();
            const auto outcome = target.url.empty() && !inProcessSettingsOf(finding->recipe)
                ? replayFindingOn(open, folder, setup, *finding, minimiseToo, stop, given)
                : replayFinding(folder, setup, *finding, target, minimiseToo, stop, given);
            if ((!outcome || outcome->stillHappens) && harmsTarget(finding->kind))
                shared.reset();
            listener.onOutcome(*finding, outcome);
            if (outcome && outcome->stillHappens)
                break;
        }
    }
}

Result<ReplayOutcome> replayFindingOn(const TargetOpener& open, const std::string& folder, const CampaignSetup& setup,
                                      Finding finding, bool minimiseToo, const std::atomic<bool>& stop,
                                      const Environment& given)
{
    const auto campaign = readCampaignToResend(folder);
    if (!campaign)
        return campaign.problem();
    if (const auto sent = std::ranges::find(campaign->findings, finding.id, &Finding::id);
        finding.recipe.fingerprintAsSent && sent != campaign->findings.end())
        finding = *sent;
    const auto context = contextOf(folder, *campaign, finding);
    if (!context)
        return context.problem();
    auto names = environmentNames(finding.recipe);
    names.merge(environmentNames(finding.partner.value_or(Recipe())));
    for (const JournalEntry& entry : context->history)
        names.merge(environmentNames(entry.recipe));
    const auto environment = readEnvironment(names, given);
    if (!environment)
        return environment.problem();

    const Grammar grammar = setup.grammar ? parseGrammarSources(*setup.grammar).grammar : Grammar();
    RunOptions options{setup.policy.latencyBudgetMs(), setup.policy.heapBudgetKb(), setup.policy.threads,
                       fromSeconds(setup.timeoutSeconds)};
    options.paths = pathsOf(setup.grammar ? grammar.allSteps() : finding.recipe.steps);
    options.trace = finding.kind == Kind::GrowingCost;
    const auto target = open(options);
    if (!target)
        return target.problem();

    CampaignRecord record({.mode = finding.kind == Kind::Race ? CampaignMode::Load : CampaignMode::Explore,
                           .policy = setup.policy,
                           .timeout = options.timeout,
                           .environment = *environment,
                           .racePackages = settingsOf(setup, CampaignMode::Load).racePackages},
                          stop);
    record.redaction.setTypedSecrets(typedSecretsOf(*campaign));
    record.routes.add(finding.recipe);
    record.routes.add(finding.partner.value_or(Recipe()));
    for (const JournalEntry& entry : context->history)
        record.routes.add(entry.recipe);
    // For a leak that needs values which the target has not seen.
    Random random(static_cast<uint64_t>(Clock::now().time_since_epoch().count()));
    std::vector<InputSource> inputs;
    for (const Entry& entry : grammar.entries) {
        record.routes.add(entry.steps);
        record.routes.add(grammar.login ? grammar.login->steps : Steps());
        inputs.push_back({entry.name, entry.steps, [&] { return drawRecipe(grammar, entry, random); }});
    }

    DetectorSet detectors(record, **target, std::move(inputs));
    std::string response;
    detectors.inspection.onFired = [&, route = finding.route](const Firing& firing) {
        const auto first =
            std::ranges::find(firing.exchanges, route, [](const Exchange& each) { return each.step->route; });
        if (first != firing.exchanges.end())
            response = responseExcerpt(first->response, record.secrets);
    };
    const auto happens = stillHappens(detectors, finding, *context);
    detectors.inspection.onFired = {};
    if (!happens)
        return record.redaction.shown(happens.problem());
    if (*happens && minimiseToo)
        minimiseFinding(detectors, finding);
    record.redaction.maskEvidence(finding);
    return ReplayOutcome{*happens, record.redaction.shown(finding), finding, record.secrets.mask(response)};
}

} // namespace basquin
