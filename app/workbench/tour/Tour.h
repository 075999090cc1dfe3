#pragma once

#include "control/Workspace.h"
#include "tour/TourBar.h"

namespace basquin::ui {

class CampaignController;
class ProjectController;

// The guided walk through the demo. It works the same controllers as a user does, and reads what it says from the
// results.
class Tour : public QObject {
public:
    Tour(Workspace& workspace, ProjectController& project, CampaignController& campaigns, TourBar* bar);

    void begin();
    void end();

private:
    // Where a step stands. While it waits, it is asked again each time that the engine comes to rest.
    struct Narration {
        QString text;
        TourBar::Progress progress = TourBar::Progress::Done;
    };
    struct Step {
        QString title;
        Narration (Tour::*take)();
    };
    static const std::vector<Step>& steps();

    void goTo(int step);
    void take();

    Narration readGrammar();
    Narration explore();
    Narration openLeak();
    Narration runLoad();
    Narration showRefusals();
    Narration switchToFixed();
    Narration replayLeak();

    // Each is empty once that campaign has run and is on show.
    std::optional<Narration> needCampaign(CampaignMode mode);
    std::optional<Narration> needLeak();
    const Finding* leak() const;

    Workspace& m_workspace;
    ProjectController& m_project;
    CampaignController& m_campaigns;
    TourBar* m_bar;
    int m_step = -1; // while there is no tour
    bool m_waiting = false;
    std::map<CampaignMode, QString> m_folders;
    // What this step has tried, so that a failure is reported and not repeated.
    bool m_launched = false;
    bool m_opened = false;
    std::optional<Narration> m_replayed;
};

} // namespace basquin::ui
