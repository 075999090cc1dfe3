#include "detect/DetectorSet.h"

#include "detect/ContentionDetector.h"
#include "detect/CostDetector.h"
#include "detect/GrowingCostDetector.h"
#include "detect/GrowthDetector.h"
#include "detect/LeakDetector.h"
#include "detect/LogFloodDetector.h"
#include "detect/PercentileDetector.h"
#include "detect/QueueDetector.h"
#include "detect/RaceDetector.h"
#include "detect/RedirectLoopDetector.h"
#include "detect/RefusalDetector.h"
#include "detect/RepeatDetector.h"
#include "detect/ResourceDetector.h"
#include "detect/ServerErrorDetector.h"
#include "detect/StallDetector.h"
#include "detect/TargetDownDetector.h"

#include <algorithm>

namespace basquin {
namespace {

// Hard mode, or a budget, asks for a kind by name.
bool isAskedFor(Kind kind, const Policy& policy)
{
    return policy.isHard(kind) || (kind == Kind::Heap && policy.heapKb)
        || (kind == Kind::ThreadLeak && policy.threads > 0);
}

bool missesVirtualThreads(Kind kind, const TargetFacts& facts)
{
    return (kind == Kind::Spin || kind == Kind::ThreadLeak) && facts.handshake
        && facts.handshake->virtualThreadsUnavailable;
}

void takeGauges(TimelinePoint& levels, const TargetStatus& status)
{
    const Gauges& gauges = status.gauges;
    levels.threads = gauges.threads;
    levels.usedHeapBytes = gauges.usedHeapBytes;
    levels.totals = {gauges.uptimeMs, gauges.cpuMs / std::max(1, gauges.cores), gauges.gcMs};
    if (status.pools)
        std::tie(levels.poolUsers, levels.poolWaiters) = std::tie(status.pools->users, status.pools->waiters);
}

} // namespace

Detectors standardDetectors(Inspection& inspection)
{
    Detectors detectors;
    detectors.push_back(std::make_unique<TargetDownDetector>(inspection));
    detectors.push_back(std::make_unique<CostDetector>(inspection));
    detectors.push_back(std::make_unique<ContentionDetector>(inspection));
    detectors.push_back(std::make_unique<PercentileDetector>(inspection));
    detectors.push_back(std::make_unique<RedirectLoopDetector>(inspection));
    detectors.push_back(std::make_unique<RefusalDetector>(inspection));
    detectors.push_back(std::make_unique<ServerErrorDetector>(inspection));
    detectors.push_back(std::make_unique<StallDetector>(inspection));
    detectors.push_back(std::make_unique<LeakDetector>(inspection));
    // It may restart the target: after those that judge its threads, and before those that need its pools.
    detectors.push_back(std::make_unique<ResourceDetector>(inspection));
    detectors.push_back(std::make_unique<RepeatDetector>(inspection));
    detectors.push_back(std::make_unique<LogFloodDetector>(inspection));
    detectors.push_back(std::make_unique<QueueDetector>(inspection));
    detectors.push_back(std::make_unique<RaceDetector>(inspection));
    detectors.push_back(std::make_unique<GrowingCostDetector>(inspection));
    detectors.push_back(std::make_unique<GrowthDetector>(inspection));
    return detectors;
}

DetectorSet::DetectorSet(CampaignRecord& record, Target& target, std::vector<InputSource> inputs,
                         const DetectorFactory& factory)
    : inspection(record, target, std::move(inputs))
    , m_detectors(factory(inspection))
{
}

void DetectorSet::observeFiring(const Firing& firing)
{
    for (const auto& detector : m_detectors) {
        if (!inspection.whyDown())
            detector->observeFiring(firing);
    }
}

void DetectorSet::observeStatus(const TargetStatus& status)
{
    CampaignRecord& record = inspection.record;
    if (inspection.isLead())
        takeGauges(record.gauges, status);
    if (!status.hookFailure.empty())
        record.warn("hooks", "Some queries, calls or resources may have gone unseen: " + status.hookFailure + ".");
    each(&Detector::observeStatus, status);
}

bool DetectorSet::takeStatus()
{
    const auto status = inspection.whyDown() ? std::nullopt : inspection.target.status();
    if (status)
        observeStatus(*status);
    return status.has_value();
}

Detector* DetectorSet::detectorOf(Kind kind) const
{
    const auto found = std::ranges::find_if(
        m_detectors, [kind](const auto& each) { return std::ranges::count(each->kinds(), kind) > 0; });
    return found == m_detectors.end() ? nullptr : found->get();
}

std::optional<Check> DetectorSet::obstacleTo(Kind kind) const
{
    const DetectionSettings& settings = inspection.settings;
    const TargetFacts& facts = inspection.target.facts();
    if (!existsIn(settings.mode, kind))
        return Check::off(nameOf(settings.mode) + " has no such kind");
    if (!settings.policy.watches(kind))
        return Check::off("it is switched off", "Set it to soft or hard.");
    const Detector* detector = detectorOf(kind);
    auto obstacle = detector ? detector->lacks(kind) : std::nullopt;
    if (!obstacle && hasTrait(kind, KindInfo::NeedsValve) && !facts.handshake)
        obstacle = Check::incomplete(facts.noValveReason,
                                     "Attach to its JVM or start it with -javaagent:basquin-agent.jar, and set "
                                     "BASQUIN_TOKEN to its token. Or let Basquin launch the application.");
    // What a target cannot measure fails the run only if the user asked for it.
    if (obstacle && !isAskedFor(kind, settings.policy))
        obstacle->state = Check::State::Off;
    return obstacle;
}

Checks initialChecks(const DetectorSets& replicas)
{
    Checks checks;
    for (const Kind kind : allKinds())
        checks[kind] = replicas.front()->obstacleTo(kind).value_or(Check::incomplete("the campaign has not ended"));
    return checks;
}

Checks concludedChecks(const DetectorSets& replicas)
{
    const auto doubt = [](const Check& check) {
        return check.state == Check::State::Incomplete ? 2 : check.state == Check::State::Off ? 1 : 0;
    };
    Checks checks;
    for (const auto& replica : replicas) {
        for (const Kind kind : allKinds()) {
            const Detector* detector = replica->detectorOf(kind);
            const auto obstacle = replica->obstacleTo(kind);
            Check check = obstacle ? *obstacle : detector ? detector->conclude(kind) : Check();
            if (check.state == Check::State::Checked && missesVirtualThreads(kind, replica->inspection.target.facts()))
                check.reason = "not on virtual threads";
            if (const auto [kept, isNew] = checks.try_emplace(kind, check); doubt(check) > doubt(kept->second))
                kept->second = check;
        }
    }
    return checks;
}

} // namespace basquin
