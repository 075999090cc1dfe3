#pragma once

#include "campaign/Recorder.h"
#include "load/LoadOracle.h"
#include "triage/GrowthWatch.h"
#include "triage/ThreadWatch.h"

#include <thread>

namespace basquin {

// A load campaign. The workers drive; this thread gathers their figures and watches the target out of band.
class LoadRun {
public:
    LoadRun(Recorder& recorder, Target& target, const Environment& environment);

    void run();

private:
    void prepare();
    void lookOut(const std::stop_token& stop);
    void gather();
    void followPause(Instant now);
    void handle(const Incident& incident);
    void hear(const TargetStatus& status, bool final);
    void checkTarget();
    void describeDriver();
    void conclude();
    void huntRetention(Instant deadline);

    Recorder& m_recorder;
    const CampaignSettings& m_settings;
    Target& m_target;
    LoadShare m_share;
    LoadOracle m_oracle;
    Secrets m_secrets;
    ThreadWatch m_threads;
    GrowthWatch m_growth;
    std::vector<std::vector<const Recipe*>> m_corpusByEntry;
    std::optional<ValveClient> m_valve;
    std::optional<std::vector<Fault>> m_faults; // empty without a valve
    int64_t m_stuckInTarget = 0;
    // A pause moves these on.
    Instant m_measuredFrom;
    Instant m_end = Instant::max();
    Instant m_pausedAt;
    Instant m_lastAnswer;
    Instant m_lastCheck;
    Instant m_lastJudged;
    bool m_down = false;

    std::optional<TargetStatus> m_status; // the lookout's newest, guarded by the share's mutex
    std::atomic<bool> m_restarted = false;
    std::jthread m_lookout;
};

} // namespace basquin
