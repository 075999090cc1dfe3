#pragma once

#include "campaign/Lookout.h"
#include "campaign/Recorder.h"
#include "load/LoadOracle.h"
#include "triage/GrowthWatch.h"

#include <thread>

namespace basquin {

// A load campaign. The workers drive; this thread gathers their figures and watches the target out of band.
class LoadRun {
public:
    LoadRun(Recorder& recorder, const Targets& targets, const Environment& environment);

    void run();

private:
    void prepare();
    void gather();
    void followPause(Instant now);
    void handle(const Incident& incident);
    void hear(Lookout& lookout, const TargetStatus& status, bool final);
    void judge(bool final);
    void checkTarget(Lookout& lookout);
    // What is filed next was seen there; null is the target as a whole.
    void fileUnder(const Lookout* lookout);
    // The first replica that is up, which is the one whose gauges are followed. Null when none is.
    Lookout* lead();
    void settle(Lookout& lookout, Instant until);
    void awaitFaults();
    void describeDriver();
    void conclude();
    void huntRetention(Instant deadline);

    Recorder& m_recorder;
    const CampaignSettings& m_settings;
    LoadShare m_share;
    LoadOracle m_oracle;
    SecretMasker m_secrets;
    std::deque<Lookout> m_lookouts;
    GrowthWatch m_growth;
    std::vector<std::vector<const Recipe*>> m_corpusByEntry;
    int64_t m_stuckInTarget = 0;
    // A pause moves these on.
    Instant m_measuredFrom;
    Instant m_end = Instant::max();
    Instant m_pausedAt;
    Instant m_lastAnswer;
    Instant m_lastCheck;
    Instant m_lastJudged;
};

} // namespace basquin
