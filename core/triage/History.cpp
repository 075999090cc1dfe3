#include "triage/History.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr int maxRestarts = 4;

bool failedToReproduce(const Finding& finding)
{
    return finding.replays > 0 && finding.reproduced == 0;
}

} // namespace

bool stallsTarget(const std::vector<JournalEntry>& history, const Finding& own, const std::vector<Finding>& all)
{
    std::set<std::string> routes;
    for (const Finding& other : all) {
        if ((hasTrait(other.kind, KindInfo::CostsResponses) || other.kind == Kind::ResourceLeak)
            && other.route != own.route)
            routes.insert(other.route);
    }
    return std::ranges::any_of(history, [&](const JournalEntry& entry) {
        return std::ranges::any_of(entry.recipe.steps, [&](const auto& step) { return routes.contains(step->route); });
    });
}

bool showsAfter(DetectorSet& detectors, const Finding& finding, const std::vector<JournalEntry>& history)
{
    Inspection& inspection = detectors.inspection;
    Detector& detector = *detectors.detectorOf(finding.kind);
    for (const auto& [recipe, afresh] : history) {
        if (inspection.mustStop())
            return false;
        const Firing firing = afresh ? inspection.fireAfresh(recipe) : inspection.fire(recipe);
        // One firing over a budget may be warm-up, so its session has to show it twice.
        if (detector.isShownBy(finding, firing)
            && (!finding.budget || detector.isShownBy(finding, inspection.fire(recipe))))
            return true;
    }
    return !inspection.mustStop() && detector.showsAgain(finding, finding.recipe);
}

void noteThatItNeedsHistory(Finding& finding)
{
    finding.setFact("Earlier requests",
                    "It shows only after requests that came before it, which a replay sends first.");
}

std::vector<Finding> findingsToTryAfresh(const Inspection& inspection)
{
    if (!inspection.target.facts().launched || !inspection.canFire())
        return {};
    const bool load = inspection.settings.mode == CampaignMode::Load;
    const auto all = inspection.ownFindings();
    auto findings = all;
    std::erase_if(findings, [&](const Finding& finding) {
        const bool replayable = finding.history && finding.history->length <= shortHistory
            && !failedToReproduce(finding) && !stallsTarget(inspection.historyOf(finding), finding, all);
        return replayable || finding.shownBy != Finding::ShownBy::Unknown || finding.recipe.steps.empty()
            || isLeak(finding.kind) || finding.kind == Kind::GrowingCost || !finding.drainedBy.empty()
            || finding.proof == Finding::Proof::NotReproduced
            || (load && hasTrait(finding.kind, KindInfo::LoadJudgesRoute));
    });
    std::ranges::stable_sort(findings, std::greater(), &Finding::kind); // what harms the target comes last
    return findings;
}

void tryOnFreshTarget(DetectorSet& detectors)
{
    Inspection& inspection = detectors.inspection;
    int restarts = 0;
    const auto restart = [&] { return !inspection.mustStop() && ++restarts <= maxRestarts && inspection.restart(); };
    const auto settle = [&](Finding& finding, Finding::ShownBy shownBy) {
        finding.shownBy = shownBy;
        if (shownBy != Finding::ShownBy::NothingKnown)
            finding.history = inspection.historySoFar();
        if (shownBy == Finding::ShownBy::ItsHistory)
            noteThatItNeedsHistory(finding);
        inspection.record.book.replace(finding);
    };

    std::vector<std::pair<Finding, std::vector<JournalEntry>>> notAlone;
    bool fresh = false;
    for (Finding& finding : findingsToTryAfresh(inspection)) {
        inspection.record.setActivity("Trying " + std::string(nameOf(finding.kind)) + " on a fresh target");
        if ((!fresh && !restart()) || inspection.mustStop())
            break;
        const bool shown = detectors.detectorOf(finding.kind)->showsAgain(finding, finding.recipe);
        fresh = !shown || !harmsTarget(finding.kind);
        if (shown)
            settle(finding, Finding::ShownBy::ItsInput);
        else if (!inspection.mustStop())
            notAlone.emplace_back(finding, inspection.historyOf(finding));
    }
    for (auto& [finding, history] : notAlone) {
        if (!history.empty() && !restart())
            return;
        if (!history.empty() && showsAfter(detectors, finding, history))
            settle(finding, Finding::ShownBy::ItsHistory);
        else if (!inspection.mustStop())
            settle(finding, Finding::ShownBy::NothingKnown);
    }
}

} // namespace basquin
