#pragma once

#include "campaign/RecipeLog.h"
#include "campaign/Throttle.h"
#include "campaign/Triage.h"
#include "target/Monitor.h"
#include "triage/GrowthWatch.h"
#include "triage/WarmUp.h"

namespace basquin {

// An explore campaign: fire, measure, judge, learn, one request at a time; then triage.
class ExploreRun {
public:
    ExploreRun(Recorder& recorder, Target& target, const Environment& environment);

    // With the corpus that the campaign had when it is resumed.
    void run(const std::vector<CorpusItem>& ownCorpus);

private:
    bool isOver(Instant now) const;
    bool triageIsOver() const;
    void iterate();
    void pause();
    void count(const Firing& firing);
    void learn(const Firing& firing, Duration spent);
    void judge(const Firing& firing);
    void saveCoverage();
    void watchGrowth();
    void collect();
    void hear(const TargetStatus& status, bool final);
    // Keeps the status and the views fresh; also called while a request is in flight.
    void pump();
    // True when the target is up, perhaps after a restart.
    bool checkTarget();
    void resetIfDirty();
    bool restart();
    void connect();
    void conclude();

    Recorder& m_recorder;
    const CampaignSettings& m_settings;
    Target& m_target;
    Prober m_prober;
    Search m_search;
    Replayer m_replayer;
    RecipeLog m_log;
    Throttle m_throttle;
    WarmUp m_warmUp;
    ThreadWatch m_threads;
    GrowthWatch m_growth;
    Triage m_triage;
    std::unique_ptr<Monitor> m_monitor;

    Duration m_triageLeft;
    std::optional<Instant> m_triageEnds; // while it is being spent
    std::set<std::string> m_resetFor;
    size_t m_learnedBytesSaved = 0;
    bool m_down = false;
};

} // namespace basquin
