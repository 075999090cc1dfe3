#pragma once

#include "campaign/CoverageKeeper.h"
#include "campaign/DriverContext.h"
#include "campaign/LimitSteps.h"
#include "load/LoadWorker.h"
#include "load/StarvationWatch.h"

namespace basquin {

// The driver of load. The workers send; this thread gathers their figures, and watches the target out of band.
class LoadRun {
public:
    LoadRun(DriverContext& context, const std::vector<Target*>& targets);

    Ending run();

private:
    std::vector<InputSource> inputSources();
    void planFirstPass();
    void supervise(Instant now);
    void followPause(Instant now);
    void gather();
    void handle(const Incident& incident);
    void lookIntoTimeout(const Incident& incident, Firing firing);
    void takeErrors(const DetectorSet& replica, const TargetStatus& status);
    // Returns whether any is up.
    bool checkTargets(bool all);
    void awaitErrors();
    void allowStandInsIfIdle(const Gauges& gauges);
    void takeProfile();
    void describeDriver();

    DriverContext& m_context;
    const CampaignSettings& m_settings;
    CampaignRecord& m_record;
    std::vector<std::vector<const Recipe*>> m_corpusByEntry;
    Random m_random; // for this thread's draws
    DetectorSets m_replicas;
    StarvationWatch m_starvation;
    CoverageKeeper m_coverage;
    LoadShare m_share;
    std::optional<LimitSteps> m_limit;
    LoadFigures m_figures;
    int64_t m_stuckInTarget = 0;
    Gauges m_lastGauges; // of the first replica

    // A pause moves these on.
    Instant m_measuredFrom;
    Instant m_end = Instant::max();
    Instant m_pausedAt;

    Instant m_lastAnswer;
    Instant m_lastCheck;
    Instant m_lastJudged;
};

} // namespace basquin
