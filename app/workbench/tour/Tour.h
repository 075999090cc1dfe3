#pragma once

#include "control/Workspace.h"
#include "tour/TourBar.h"
#include "tour/TourStage.h"

namespace basquin::ui {

class CampaignController;
class ProjectController;
class Spotlight;
class TriageController;

// The guided walk through the demo. It works the same controllers as a user does, and reads what it says from the
// results. The window lays out its bar and its stage, and so comes to own them.
class Tour : public QObject {
public:
    Tour(Workspace& workspace, ProjectController& project, CampaignController& campaigns, TriageController& triage);

    TourBar* bar() const { return m_bar; }
    TourStage* stage() const { return m_stage; }
    void begin();
    void end();

private:
    // Where a step stands. While it waits, it is asked again each time that the engine comes to rest.
    struct Narration {
        QString text;
        QString pointsAt; // a widget's accessible name
        TourBar::Progress progress = TourBar::Progress::Done;
    };
    struct Step {
        QString title;
        Narration (Tour::*take)();
    };

    static const std::vector<Step>& steps();
    static Narration waiting(const QString& text, const QString& pointsAt = {});
    static Narration failed(const QString& text);
    void goTo(int step);
    void take();

    // TourSteps.cpp has these.
    Narration meetShop();
    Narration scan();
    Narration openSource();
    Narration showTimeline();
    Narration showRefusals();
    Narration showFix();
    Narration replayFaults();
    // Each is empty once that has run and is on show.
    std::optional<Narration> needCampaign(CampaignMode mode);
    std::optional<Narration> needFault();
    void launch(CampaignMode mode);
    const Finding* featuredFault() const;
    void showEvidence(int tab) const;

    Workspace& m_workspace;
    ProjectController& m_project;
    CampaignController& m_campaigns;
    TriageController& m_triage;
    TourBar* m_bar;
    TourStage* m_stage;
    Spotlight* m_spotlight;
    int m_step = -1; // while there is no tour
    bool m_waiting = false;
    std::map<CampaignMode, QString> m_folders;
    std::optional<Result<std::string>> m_frontPage;
    // What this step has tried, so that a failure is reported and not repeated.
    bool m_launched = false;
    bool m_opened = false;
    bool m_replayed = false;
};

} // namespace basquin::ui
