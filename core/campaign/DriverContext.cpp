#include "campaign/DriverContext.h"

#include "campaign/LoginCheck.h"
#include "campaign/TargetDescription.h"
#include "triage/Triage.h"

namespace basquin {

DetectorSets DriverContext::watch(const std::vector<Target*>& targets, std::vector<InputSource> inputs)
{
    for (const Recipe& leak : retest.leaks)
        inputs.push_back({leak.entry, leak.steps, [leak] { return leak; }, {}, true});
    DetectorSets replicas;
    for (Target* target : targets)
        replicas.push_back(std::make_unique<DetectorSet>(record, *target, inputs, detectors));
    record.summary.checks = initialChecks(replicas);
    for (const auto& replica : replicas)
        replica->each(&Detector::begin);
    return replicas;
}

Ending DriverContext::conclude(const DetectorSets& replicas, double toleratedFailureShare)
{
    record.stopwatch.stop(record.now());
    const bool targetLost = !noteLostReplicas(replicas);
    record.enter(CampaignState::Triage, "Looking at the target");
    for (const auto& replica : replicas)
        checkLogin(replica->inspection);
    triage(replicas);
    noteLostReplicas(replicas);
    record.summary.checks = concludedChecks(replicas);
    if (record.book.hardBreach())
        record.warn("hard", "The campaign stopped at a hard finding, without triage.");
    return {record.stop, record.book.hardBreach(), targetLost, record.tally.served, toleratedFailureShare};
}

} // namespace basquin
