#include "triage/Triage.h"

#include "model/Fault.h"
#include "triage/EarlierSteps.h"
#include "triage/History.h"
#include "triage/Minimiser.h"

namespace basquin {
namespace {

// One slow finding must not use up the budget.
constexpr Duration maxMinimising = std::chrono::seconds(10);

void minimiseAll(DetectorSet& detectors)
{
    Inspection& inspection = detectors.inspection;
    // Each fault's gravest finding is the one that is shown, so those come first.
    auto findings = inspection.ownFindings();
    std::set<std::string> leads;
    for (const Fault& fault : faultsOf(findings))
        leads.insert(fault.lead().id);
    std::ranges::stable_partition(findings, [&](const Finding& each) { return leads.contains(each.id); });
    for (Finding& finding : findings) {
        if (finding.reproduced == 0 || !finding.failsRun() || !hasTrait(finding.kind, KindInfo::Minimisable)
            || inspection.mustStop())
            continue;
        inspection.record.setActivity("Minimising " + std::string(nameOf(finding.kind)) + " on " + finding.route);
        minimiseFinding(detectors, finding);
        inspection.record.book.replace(std::move(finding));
    }
}

void lookAt(DetectorSet& detectors)
{
    const Inspection& inspection = detectors.inspection;
    if (inspection.target.facts().handshake && !detectors.takeStatus() && !inspection.record.stop)
        detectors.each(&Detector::observeSilence);
}

} // namespace

void minimiseFinding(DetectorSet& detectors, Finding& finding)
{
    if (!hasTrait(finding.kind, KindInfo::Minimisable))
        return;
    Inspection& inspection = detectors.inspection;
    Detector& detector = *detectors.detectorOf(finding.kind);
    const Instant giveUp = inspection.target.now() + maxMinimising;
    finding.minimised = minimise(
        finding.recipe, [&](const Recipe& recipe) { return detector.showsAgain(finding, recipe); },
        [&] { return inspection.mustStop() || inspection.target.now() > giveUp; });
    detector.describeMinimised(finding);
}

void triage(const DetectorSets& replicas)
{
    CampaignRecord& record = replicas.front()->inspection.record;
    const Instant deadline = record.now() + record.triageLeft;
    for (const auto& replica : replicas) {
        replica->inspection.setDeadline(deadline);
        lookAt(*replica);
    }
    for (const auto& replica : replicas)
        replica->each(&Detector::confirm);
    for (const auto& replica : replicas)
        replica->each(&Detector::explain);
    for (const auto& replica : replicas)
        addEarlierSteps(*replica);

    // Minimising needs the target as the campaign left it, so it comes before a restart, and leaves time for one.
    DetectorSet& first = *replicas.front();
    const bool restartFollows = !findingsToTryAfresh(first.inspection).empty();
    for (const auto& replica : replicas) {
        replica->inspection.setDeadline(restartFollows ? deadline - first.inspection.timeLeft() / 2 : deadline);
        if (record.settings.mode == CampaignMode::Explore)
            minimiseAll(*replica);
        replica->inspection.setDeadline(deadline);
        if (!record.mustStop())
            lookAt(*replica);
    }
    tryOnFreshTarget(first);
}

} // namespace basquin
