#pragma once

#include "campaign/ExploreStreams.h"
#include "campaign/RecipeLog.h"
#include "campaign/Throttle.h"
#include "campaign/Triage.h"
#include "target/Monitor.h"
#include "triage/GrowthWatch.h"
#include "triage/WarmUp.h"

namespace basquin {

// One replica's stream of an explore campaign: fire, measure, judge, learn, one request at a time; then triage.
class ExploreRun {
public:
    ExploreRun(Recorder& recorder, ExploreStreams& streams, Target& target, const Environment& environment);

    const std::string& replica() const { return m_target.name(); }
    bool isDown() const { return m_down; }
    // Another stream has run since this one last did.
    void takeOver();
    void offerCoverage(const std::string& from, const std::string& exec) { m_offeredCoverage[from] = exec; }

    // The phases, in order.
    void explore();
    void shareLastCoverage();
    // For all the streams. False if its replica is gone.
    bool saveCoverage();
    void triage();

private:
    bool isOver(Instant now) const;
    bool triageIsOver() const;
    void iterate();
    void pause();
    void count(const Firing& firing);
    void learn(const Firing& firing, Duration spent);
    void judge(const Firing& firing);
    void mergeCoverage(ValveClient& valve);
    ValveClient clientForTheEnd() const;
    bool takeStatus();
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

    Recorder& m_recorder;
    const CampaignSettings& m_settings;
    ExploreStreams& m_streams;
    Target& m_target;
    Prober m_prober;
    Search& m_search;
    Search::Pick m_pick;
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
    std::map<std::string, std::string> m_offeredCoverage; // by replica
    std::optional<int64_t> m_covered;
    int64_t m_excused = 0;
    bool m_down = false;
};

} // namespace basquin
