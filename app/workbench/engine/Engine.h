#pragma once

#include "campaign/Campaign.h"
#include "campaign/Replay.h"
#include "engine/Background.h"
#include "store/StoredCampaign.h"
#include "trial/TrialSession.h"

namespace basquin::ui {

// The window's only way to a target. One task runs at a time, off the GUI thread; signals arrive on it.
class Engine : public QObject {
    Q_OBJECT

public:
    enum class Task { None, Campaign, Replay, Trial, Reading };

    ~Engine() override;

    Task task() const { return m_task; }
    bool isBusy() const { return m_task != Task::None; }
    bool isStopping() const { return isBusy() && m_control.stop; }
    bool isPaused() const { return isBusy() && m_control.paused; }

    // Given a campaign's folder, load replays its corpus.
    void start(CampaignSettings settings, const std::string& corpusFolder = {});
    // Fault by fault. What is confirmed is stored in the folder too.
    void replay(const std::string& folder, const CampaignSetup& setup, std::vector<Finding> findings,
                const Environment& environment, bool minimise);
    using TrialEnd = std::function<void(const Result<std::shared_ptr<const Trial>>&)>;
    void tryOut(const CampaignSettings& settings, const Recipe& recipe, const Environment& environment, TrialEnd ended);
    void read(const std::string& folder);
    void stop();
    void finishEarly() { m_control.finishEarly = true; }
    void setPaused(bool paused);
    // Ends the Tomcat that trials keep running, and waits for that.
    void endTrials();

signals:
    void stateChanged();
    void campaignBegun(const basquin::CampaignSettings& settings);
    void snapshotTaken(const basquin::Snapshot& snapshot);
    void campaignEnded(const basquin::Result<basquin::CampaignResult>& result);
    void replayBegun(const std::string& findingId);
    void replayEnded(const std::string& findingId, const basquin::Result<basquin::ReplayOutcome>& outcome,
                     const std::string& whyNotStored);

    void campaignRead(const std::string& folder, const basquin::Result<basquin::StoredCampaign>& campaign);

private:
    void run(Task task, std::function<Background::Continuation()> job);

    Task m_task = Task::None;
    CampaignControl m_control;
    TrialSession m_trials{[this] { return m_control.stop.load(); }}; // for the background thread
    Background m_background;
};

} // namespace basquin::ui
