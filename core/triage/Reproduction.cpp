#include "triage/Reproduction.h"

#include "triage/History.h"

#include <algorithm>

namespace basquin {
namespace {

Problem inconclusive(const std::string& why)
{
    return {ExitCode::Untrustworthy, "the replay could not tell: " + why};
}

// A target that is not ours gets only a short history, and none that may stall it.
bool maySendHistory(const Finding& finding, const FindingContext& context, const TargetFacts& target)
{
    return target.launched
        || (finding.shownBy != Finding::ShownBy::ItsHistory && std::ssize(context.history) <= shortHistory
            && !context.historyStallsTarget);
}

std::optional<std::string> whyHistoryFallsShort(const Finding& finding, const FindingContext& context, bool sent)
{
    // Its own firings, one after another, are how a leak was shown in the first place, and side by side a race.
    if (isLeak(finding.kind) || finding.kind == Kind::Race || finding.kind == Kind::GrowingCost)
        return std::nullopt;
    const std::string retest =
        "; run 'basquin " + nameOf(context.mode) + " --retest' on this campaign, and compare the two";
    if (finding.shownBy == Finding::ShownBy::NothingKnown)
        return "it did not show, but neither did it on a fresh target when it was found" + retest;
    if (!finding.history)
        return (context.mode == CampaignMode::Load
                    ? "it did not show one request at a time, but it was found under load"
                    : "it did not show, but it may need earlier requests, which were not kept")
            + retest;
    if (std::ssize(context.history) < finding.history->length)
        return "it did not show, but it may need the " + counted(finding.history->length, "firing")
            + " before it, which were too many to keep" + retest;
    if (!sent)
        return "it did not show, but it may need earlier requests, which are sent only to a target that Basquin "
               "launches; replay it with --war";
    return std::nullopt;
}

// A request that is turned away, or that breaks down, may never have reached the code at fault.
std::optional<std::string> whyNotExercised(Inspection& inspection, const Finding& finding)
{
    const Firing firing = inspection.fireAfresh(finding.recipe);
    if (firing.loginFailure)
        return firing.loginFailure;
    const auto last = std::find_if(firing.exchanges.rbegin(), firing.exchanges.rend(),
                                   [&](const Exchange& each) { return each.step->route == finding.route; });
    if (firing.failed() || last == firing.exchanges.rend())
        return "it got no answer from " + finding.route;
    const int status = last->response.status;
    if (inspection.target.facts().handshake && !last->cost && !last->rejected && !last->response.leftStreaming)
        return "no measurement of " + finding.route + " arrived";
    if (status >= 400 && finding.kind != Kind::ServerError
        && finding.response.starts_with("HTTP " + std::to_string(status)))
        return std::nullopt;
    if (last->outcome.needsLogin && finding.kind != Kind::RedirectLoop)
        return finding.route + " now asks for a login";
    // A fix may well turn a 500 into a 404, but so does a wrong address.
    const bool fixedTo404 = finding.kind == Kind::ServerError && inspection.hasMetApplication();
    if (status >= 500 || status == 429 || ((status == 404 || status == 405) && !fixedTo404))
        return finding.route + " now answers " + std::to_string(status);
    return std::nullopt;
}

} // namespace

Result<bool> stillHappens(DetectorSet& detectors, Finding& finding, const FindingContext& context)
{
    Inspection& inspection = detectors.inspection;
    if (finding.recipe.steps.empty())
        return inconclusive("no single request is known to cause it; run the campaign again to see whether it is gone");
    if (!finding.drainedBy.empty())
        return inconclusive("it only went without what a leak had taken; replay the resource-leak of its fault");
    if (!existsIn(inspection.settings.mode, finding.kind))
        return inconclusive("it is a figure under load, which single requests cannot show; run the load again");
    if (const auto obstacle = detectors.obstacleTo(finding.kind))
        return inconclusive(obstacle->reason);

    Detector& detector = *detectors.detectorOf(finding.kind);
    const auto reproduce = [&]() -> Result<bool> {
        finding.proof = Finding::Proof::Unreplayed;
        finding.reproduced = finding.replays = 0;
        const auto shown = detector.reproduce(finding);
        return !shown                          ? inconclusive(shown.problem().message)
            : !*shown && inspection.mustStop() ? inconclusive("it was stopped")
                                               : shown;
    };
    if (auto alone = reproduce(); !alone || *alone)
        return alone;

    const bool sendsHistory = maySendHistory(finding, context, inspection.target.facts());
    // A history of one is the finding's first hit, and needs no fresher target than this.
    if (sendsHistory && !context.history.empty()) {
        if (context.history.size() > 1 && inspection.target.facts().launched && !inspection.restart())
            return inconclusive(inspection.record.summary.problem.value_or("it was stopped"));
        const bool shown = showsAfter(detectors, finding, context.history);
        if (shown && !isLeak(finding.kind)) {
            finding.proof = Finding::Proof::Reproduced;
            finding.reproduced = finding.replays = 1;
            noteThatItNeedsHistory(finding);
            return true;
        }
        if (auto again = shown ? reproduce() : false; !again || *again) // one firing only suggests a leak
            return again;
    }
    if (inspection.mustStop())
        return inconclusive("it was stopped");
    if (const auto why = whyNotExercised(inspection, finding))
        return inconclusive(*why + ", which says nothing about the fault");
    if (const auto why = whyHistoryFallsShort(finding, context, sendsHistory))
        return inconclusive(*why);
    return false;
}

} // namespace basquin
