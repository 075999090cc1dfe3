#pragma once

#include "campaign/Campaign.h"
#include "campaign/Timeline.h"
#include "model/Tally.h"
#include "store/StoreWriter.h"
#include "model/RouteTable.h"
#include "model/FindingBook.h"

namespace basquin {

// What every kind of campaign keeps as it runs, and passes on to its folder and its view. For the campaign's thread.
class Recorder {
public:
    Recorder(const CampaignSettings& campaignSettings, CampaignControl& campaignControl, SnapshotListener listener);

    const CampaignSettings& settings;
    CampaignControl& control;
    Summary summary;
    FindingBook book;
    Tally tally;
    RouteTable routes;
    TimelinePoint gauges; // the latest levels

    [[nodiscard]] std::optional<Problem> openFolder();
    StoreWriter& store() { return *m_store; }
    // They must outlast finish().
    void describeTargets(const Targets& targets);
    // Null when it is the only one.
    ReplicaSummary* summaryOf(const Target& replica);
    void lose(const Target& replica);
    // Only one replica's gauges are followed.
    void absorb(const TargetStatus& status, bool withGauges = true);
    // In Base64.
    void putCoverage(const std::string& exec);
    // Takes the coverage from a stock JaCoCo agent, if the settings name one.
    [[nodiscard]] std::optional<Problem> readJacoco();

    // The clock runs for the campaign proper: not during start-up, warm-up or triage.
    void startClock(Instant now) { m_runningSince = m_runningSince.value_or(now); }
    void stopClock(Instant now);
    Duration elapsed(Instant now) const;

    void enter(CampaignState state, std::string activity);
    // Each topic has one warning, the latest.
    void warn(const std::string& topic, std::string text) { m_warnings[topic] = std::move(text); }
    void notEvaluated(Kind kind, const std::string& reason) { notEvaluated(std::string(nameOf(kind)), reason); }
    void notEvaluated(const std::string& what, const std::string& reason)
    {
        summary.notEvaluatedReasons.try_emplace(what, reason);
    }
    // The first one is kept. The campaign must stop.
    void fail(const std::string& problem);
    bool mustStop() const { return control.stop || summary.problem || book.hardBreach(); }

    // Does nothing until a snapshot is due.
    void publish(Instant now);
    CampaignResult finish();

private:
    void push(const std::vector<Finding>& changed);
    void refresh(Instant now, bool last);
    void notify(const std::vector<Finding>& changed);
    std::optional<std::string> changedLog();

    SnapshotListener m_listener;
    std::unique_ptr<StoreWriter> m_store;
    Timeline m_timeline;
    std::map<std::string, std::string> m_warnings;
    std::string m_activity;
    std::vector<const Target*> m_targets; // those that are up
    const Target* m_first = nullptr;
    std::unique_ptr<Pusher> m_pusher;
    std::string m_log;
    std::optional<Instant> m_runningSince;
    Duration m_elapsed{};
    Instant m_published;
};

} // namespace basquin
