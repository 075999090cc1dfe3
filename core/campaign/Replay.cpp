#include "campaign/Replay.h"

#include "campaign/InProcessRun.h"
#include "campaign/Triage.h"
#include "grammar/GrammarFile.h"
#include "triage/GrowthHunt.h"
#include "triage/WarmUp.h"

#include <QTemporaryDir>

namespace basquin {
namespace {

void score(Finding& finding, bool seen)
{
    finding.replays = 1;
    finding.reproduced = seen ? 1 : 0;
    finding.proof = seen ? Finding::Proof::Reproduced : Finding::Proof::NotReproduced;
}

void replayGrowth(const Replayer& replayer, const CampaignSetup& setup, Finding& finding)
{
    const Grammar grammar = setup.grammar ? parseGrammarSources(*setup.grammar).grammar : Grammar();
    Random random(
        static_cast<uint64_t>(Clock::now().time_since_epoch().count())); // values that the target has not seen
    const RecipeSource source = [&] {
        Recipe recipe = finding.recipe;
        if (finding.needsFreshValues && setup.grammar) {
            recipe.bindings.clear();
            bindMissing(grammar, recipe, random);
        }
        return recipe;
    };
    replayer.prober.fire(source());
    const auto seen = GrowthHunt(replayer).follow(finding.kind, source);
    if (!replayer.mustStop())
        score(finding, seen.has_value());
    if (seen)
        std::tie(finding.summary, finding.growth, finding.reproduced, finding.replays) =
            std::tie(seen->summary, seen->growth, seen->reproduced, seen->replays);
}

void replayColdStart(const Replayer& replayer, Finding& finding)
{
    FindingBook book(replayer.policy);
    WarmUp warmUp(book, replayer);
    const Firing firing = replayer.prober.fireAfresh(finding.recipe);
    for (const Exchange& exchange : firing.exchanges)
        warmUp.holds(exchange, firing.recipe);
    warmUp.settle();
    score(finding, book.all().contains(finding.id));
}

// A short campaign of its own, on the one input.
Result<ReplayOutcome> replayInProcess(const CampaignSetup& setup, Finding finding, CampaignSettings settings,
                                      const std::atomic<bool>& stop)
{
    const QTemporaryDir folder;
    const bool growth = isGrowth(finding.kind) && !finding.growth.empty();
    settings.mode = CampaignMode::InProcess;
    settings.folder = folder.path().toStdString();
    settings.policy = setup.policy;
    settings.timeout = fromSeconds(setup.timeoutSeconds);
    settings.count = growth ? finding.growth.back().first : 5;
    CampaignControl control;
    const auto result = runCampaign(settings, control, [&](const auto&) { control.stop = stop.load(); });
    if (!result)
        return result.problem();
    const bool seen = std::any_of(result->findings.begin(), result->findings.end(),
                                  [&](const Finding& each) { return each.id == finding.id; });
    if (!seen && (stop || result->summary.problem))
        return Problem{ExitCode::Untrustworthy,
                       result->summary.problem.value_or("the replay ended before it could tell")};
    score(finding, seen);
    return ReplayOutcome{seen, std::move(finding)};
}

std::optional<std::string> whyNotReplayable(const Finding& finding, const Policy& policy, const Target& target)
{
    if (finding.recipe.steps.empty())
        return "no single request is known to cause it; run the campaign again to see whether it is gone";
    if (finding.kind == Kind::LatencySpread || (finding.kind == Kind::Latency && !policy.latencyMs))
        return "it is a percentile under load, which single requests cannot show; run the load again";
    if (finding.kind == Kind::ColdStart && !target.launched())
        return "a cold start only shows on a fresh JVM; replay it with --war";
    if (!target.handshake() && finding.kind != Kind::ServerError && finding.kind != Kind::SilentRejection
        && finding.kind != Kind::RedirectLoop && finding.kind != Kind::Hang && finding.kind != Kind::TargetDown)
        return "it is measured inside the JVM, and " + target.noValveReason();
    if (finding.kind == Kind::Heap && !target.handshake()->allocation)
        return "the target runs requests on virtual threads, which have no allocation counter";
    return std::nullopt;
}

} // namespace

Result<ReplayOutcome> replayFinding(const CampaignSetup& setup, Finding finding, const TargetSettings& targetSettings,
                                    bool minimiseToo, const std::atomic<bool>& stop, const Environment& given)
{
    if (const auto inProcess = inProcessSettingsOf(finding.recipe)) {
        CampaignSettings settings;
        settings.inProcess = *inProcess;
        settings.target = targetSettings;
        return replayInProcess(setup, std::move(finding), std::move(settings), stop);
    }
    const auto environment = readEnvironment(environmentNames(finding.recipe), given);
    if (!environment)
        return environment.problem();
    const auto stopped = [&stop] { return stop.load(); };
    RunOptions options{setup.policy.latencyMs, setup.policy.heapKb, setup.policy.threads,
                       fromSeconds(setup.timeoutSeconds)};
    options.coverage = false;
    auto target = Target::open(targetSettings, options, Target::Valve::Optional, stopped, finding.replicas);
    if (!target)
        return target.problem();
    if (const auto why = whyNotReplayable(finding, setup.policy, **target))
        return Problem{ExitCode::Untrustworthy, "this finding cannot be replayed: " + *why};

    RouteTable routes;
    Prober prober({*environment, options.timeout}, routes, stopped);
    prober.connect((*target)->address());
    const Replayer replayer{prober, setup.policy, stopped};
    finding.proof = Finding::Proof::Unreplayed;
    finding.reproduced = finding.replays = 0;
    if (finding.kind == Kind::ColdStart) {
        replayColdStart(replayer, finding);
    } else if (finding.kind == Kind::Spin || finding.kind == Kind::Deadlock) {
        confirmStall(replayer, finding);
    } else if (finding.kind == Kind::TargetDown) {
        prober.fireAfresh(finding.recipe);
        replayer.waitUntil(std::chrono::seconds(1), [] { return false; });
        score(finding, (*target)->whyDown().has_value());
    } else if (isLeftRunning(finding.kind)) {
        std::vector<Finding> leaks{finding};
        confirmLeaks(replayer, leaks);
        finding = leaks.front();
    } else if (isGrowth(finding.kind)) {
        replayGrowth(replayer, setup, finding);
    } else {
        if (finding.kind == Kind::Latency || finding.kind == Kind::Heap)
            prober.fireAfresh(finding.recipe); // warm-up is not the fault
        confirmByReplay(replayer, finding, nullptr);
    }

    const bool stillHappens = finding.proof == Finding::Proof::Reproduced;
    if (stop || finding.replays == 0)
        return Problem{ExitCode::Untrustworthy, "the replay ended before it could tell"};
    // "Gone" must mean that the route was exercised.
    if (!stillHappens) {
        const Firing firing = prober.fireAfresh(finding.recipe);
        if (firing.loginFailure)
            return Problem{ExitCode::Untrustworthy, *firing.loginFailure};
        const auto reached = std::find_if(firing.exchanges.begin(), firing.exchanges.end(),
                                          [&](const Exchange& each) { return each.step->route == finding.route; });
        if (firing.failed() || reached == firing.exchanges.end())
            return Problem{ExitCode::Untrustworthy,
                           "the replay got no answer from " + finding.route + ", so it says nothing about the fault"};
        // A fix may well turn a 500 into a 404.
        if (reached->response.status == 404 && finding.kind != Kind::ServerError
            && !finding.response.starts_with("HTTP 404"))
            return Problem{ExitCode::Untrustworthy,
                           finding.route + " now answers 404, so the replay says nothing about the fault"};
    }
    if (stillHappens && minimiseToo)
        minimiseFinding(replayer, finding);
    return ReplayOutcome{stillHappens, std::move(finding)};
}

} // namespace basquin
