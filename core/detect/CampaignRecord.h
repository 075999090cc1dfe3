#pragma once

#include "common/Clock.h"
#include "grammar/Renderer.h"
#include "http/Redaction.h"
#include "model/FindingBook.h"
#include "model/Journal.h"
#include "model/LoadPlan.h"
#include "model/RouteTable.h"
#include "model/SentInputs.h"
#include "model/Stopwatch.h"
#include "model/Summary.h"
#include "model/Tally.h"

#include <atomic>

namespace basquin {

// What detectors judge by.
struct DetectionSettings {
    CampaignMode mode = CampaignMode::Explore;
    Policy policy;
    LoadThresholds thresholds;
    Duration timeout = std::chrono::seconds(10);
    Duration triage = std::chrono::seconds(60);
    bool mayReplayEarly = true; // before triage
    Environment environment;
    std::vector<std::string> racePackages; // libraries whose calls are watched too
    Duration warmUp{}; // of the load
    std::string whyNotInvent; // empty if inputs may be scaled and rows added
};

// All that a campaign knows so far. It belongs to the campaign's thread; only `secrets` may be used from others.
class CampaignRecord {
public:
    CampaignRecord(DetectionSettings detectionSettings, const std::atomic<bool>& stopFlag);

    const DetectionSettings settings;
    const std::atomic<bool>& stop;
    SecretMasker secrets;
    Redaction redaction{secrets};
    Summary summary; // its figures are filled in from the tally when it is published
    FindingBook book;
    Tally tally;
    RouteTable routes;
    SentInputs inputs;
    JournalRows unsavedHistory;
    TimelinePoint gauges; // the latest levels
    Stopwatch stopwatch; // runs for the campaign proper: not during start-up, warm-up or triage
    Duration triageLeft;
    bool loginChecked = false;

    std::function<Instant()> now = Clock::now;
    // Shows the record as it stands, if that is due or `atOnce`. Only a folder that cannot be written changes
    // anything: it fails the campaign.
    std::function<void(bool atOnce)> showProgress = [](bool) {};

    void enter(CampaignState state, std::string activity);
    void setActivity(std::string activity) { enter(summary.state, std::move(activity)); }
    const std::string& activity() const { return m_activity; }
    // Each topic has one warning, the latest.
    void warn(const std::string& topic, std::string text) { m_warnings[topic] = secrets.mask(std::move(text)); }
    const std::map<std::string, std::string>& warnings() const { return m_warnings; }
    // The first one is kept. The campaign must stop.
    void fail(const std::string& problem) { summary.problem = summary.problem.value_or(problem); }
    bool mustStop() const { return stop || summary.problem || book.hardBreach(); }

private:
    std::map<std::string, std::string> m_warnings;
    std::string m_activity;
};

} // namespace basquin
