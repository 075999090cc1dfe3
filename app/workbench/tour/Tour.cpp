#include "tour/Tour.h"

#include "control/CampaignController.h"
#include "control/ProjectController.h"
#include "control/TriageController.h"
#include "setup/SetupForm.h"
#include "tour/Spotlight.h"
#include "widgets/PlainText.h"

namespace basquin::ui {

Tour::Tour(Workspace& workspace, ProjectController& project, CampaignController& campaigns, TriageController& triage)
    : m_workspace(workspace)
    , m_project(project)
    , m_campaigns(campaigns)
    , m_triage(triage)
    , m_bar(new TourBar)
    , m_stage(new TourStage)
    , m_spotlight(new Spotlight(workspace.window))
{
    TourBar* bar = m_bar;
    bar->hide();
    connect(bar, &TourBar::nextWanted, this, [this] { m_step + 1 < std::ssize(steps()) ? goTo(m_step + 1) : end(); });
    connect(bar, &TourBar::backWanted, this, [this] { goTo(m_step - 1); });
    connect(bar, &TourBar::skipWanted, this, &Tour::end);
    connect(bar, &TourBar::retryWanted, this, [this] {
        if (!m_replayed)
            std::erase_if(m_folders, [this](const auto& entry) { return entry.second == m_campaigns.folder(); });
        m_frontPage.reset();
        goTo(m_step);
    });
    connect(&project, &ProjectController::replaced, this, &Tour::end);
    connect(&project, &ProjectController::campaignsCarried, this,
            [this](const std::map<std::string, std::string>& moved) {
                for (auto& [mode, folder] : m_folders)
                    folder = moved.contains(folder.toStdString()) ? qt(moved.at(folder.toStdString())) : folder;
            });

    const Engine* engine = &workspace.engine;
    const auto goOn = [this] {
        if (m_waiting && !m_workspace.engine.isBusy())
            take();
    };
    connect(engine, &Engine::stateChanged, this, goOn, Qt::QueuedConnection);
    connect(&triage, &TriageController::codeRead, this, goOn, Qt::QueuedConnection);
    connect(engine, &Engine::campaignEnded, this, [this](const Result<CampaignResult>& result) {
        if (m_waiting && m_launched && result && result->summary.state == CampaignState::Finished)
            m_folders[result->summary.mode] = m_campaigns.folder();
    });
}

Tour::Narration Tour::waiting(const QString& text, const QString& pointsAt)
{
    return {text, pointsAt, TourBar::Progress::Waiting};
}

Tour::Narration Tour::failed(const QString& text)
{
    return {text, {}, TourBar::Progress::Failed};
}

void Tour::begin()
{
    if (m_workspace.engine.isBusy() || !m_project.openDemo())
        return;
    m_folders.clear();
    m_frontPage.reset();
    goTo(0);
}

void Tour::goTo(int step)
{
    m_step = step;
    m_launched = m_opened = m_replayed = false;
    if (!m_workspace.engine.isBusy())
        return take();
    m_waiting = true;
    m_bar->display(step, static_cast<int>(steps().size()), steps().at(static_cast<size_t>(step)).title,
                   tr("Stopping what is running…"), TourBar::Progress::Waiting);
    m_workspace.engine.stop();
}

void Tour::take()
{
    m_waiting = false;
    const Step& step = steps().at(static_cast<size_t>(m_step));
    m_workspace.form->target().setDemoFixed(step.take == &Tour::replayFaults);
    const Narration narration = (this->*step.take)();
    m_waiting = narration.progress == TourBar::Progress::Waiting;
    m_bar->display(m_step, static_cast<int>(steps().size()), step.title, narration.text, narration.progress);
    m_spotlight->pointAt(narration.pointsAt);
}

void Tour::end()
{
    if (std::exchange(m_waiting, false) && m_workspace.engine.isBusy())
        m_workspace.engine.stop();
    m_step = -1;
    m_bar->hide();
    m_spotlight->pointAt({});
    if (m_stage->isVisible())
        emit m_workspace.pageWanted(Page::Setup);
}

} // namespace basquin::ui
