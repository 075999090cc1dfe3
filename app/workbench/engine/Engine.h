#pragma once

#include "campaign/Replay.h"
#include "engine/Background.h"

namespace basquin::ui {

// The window's only way to the core's slow calls. One runs at a time, off the GUI thread; signals arrive on it.
class Engine : public QObject {
    Q_OBJECT

public:
    enum class Task { None, Campaign, Replay, Reading };

    ~Engine() override;

    Task task() const { return m_task; }
    bool isBusy() const { return m_task != Task::None; }
    bool isStopping() const { return isBusy() && m_control.stop; }

    void start(const CampaignSettings& settings);
    // The outcome is stored in the folder too.
    void replay(const std::string& folder, const CampaignSetup& setup, const Finding& finding,
                const Environment& environment);
    void read(const std::string& folder);
    void stop();
    void finishEarly() { m_control.finishEarly = true; }

signals:
    void stateChanged();
    void snapshotTaken(const basquin::Snapshot& snapshot);
    void campaignEnded(const basquin::Result<basquin::CampaignResult>& result);
    void replayEnded(const std::string& findingId, const basquin::Result<basquin::ReplayOutcome>& outcome,
                     const std::string& whyNotStored);
    void campaignRead(const std::string& folder, const basquin::Result<basquin::StoredCampaign>& campaign);

private:
    void run(Task task, std::function<Background::Continuation()> job);

    Task m_task = Task::None;
    CampaignControl m_control;
    Background m_background; // last, so that its job ends before the control goes
};

} // namespace basquin::ui
