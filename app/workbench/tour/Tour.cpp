#include "tour/Tour.h"

#include "control/CampaignController.h"
#include "control/ProjectController.h"
#include "editor/GrammarPage.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

using namespace std::chrono_literals;
using Mode = CampaignMode;
using Progress = TourBar::Progress;

} // namespace

Tour::Tour(Workspace& workspace, ProjectController& project, CampaignController& campaigns, TourBar* bar)
    : m_workspace(workspace)
    , m_project(project)
    , m_campaigns(campaigns)
    , m_bar(bar)
{
    bar->hide();
    connect(bar, &TourBar::nextWanted, this, [this] { m_step + 1 < std::ssize(steps()) ? goTo(m_step + 1) : end(); });
    connect(bar, &TourBar::backWanted, this, [this] { goTo(m_step - 1); });
    connect(bar, &TourBar::skipWanted, this, &Tour::end);
    connect(bar, &TourBar::retryWanted, this, [this] {
        std::erase_if(m_folders, [this](const auto& entry) { return entry.second == m_campaigns.folder(); });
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
    connect(engine, &Engine::campaignEnded, this, [this](const Result<CampaignResult>& result) {
        if (m_waiting && m_launched && result && result->summary.state == CampaignState::Finished)
            m_folders[result->summary.mode == CampaignMode::Load ? Mode::Load : Mode::Explore] = m_campaigns.folder();
    });
    connect(engine, &Engine::replayEnded, this, [this](const std::string&, const Result<ReplayOutcome>& outcome) {
        if (!m_replayed)
            return;
        if (!outcome)
            m_replayed = {asSentence(outcome.problem().message), Progress::Failed};
        else if (outcome->stillHappens)
            m_replayed = {tr("The leak is still there: %1.").arg(qt(proofText(outcome->finding))), Progress::Failed};
        else
            m_replayed = {tr("Gone: the same request was replayed %1 on the fixed shop, and no thread piled up. That "
                             "is the whole loop. To run it on your own application, choose File ▸ New Project.")
                              .arg(qt(counted(outcome->finding.replays, "time")))};
    });
}

const std::vector<Tour::Step>& Tour::steps()
{
    static const std::vector<Step> all{{tr("Read the grammar"), &Tour::readGrammar},
                                       {tr("Explore"), &Tour::explore},
                                       {tr("Open a leak"), &Tour::openLeak},
                                       {tr("Run load"), &Tour::runLoad},
                                       {tr("See the refused writes"), &Tour::showRefusals},
                                       {tr("Switch to the fixed shop"), &Tour::switchToFixed},
                                       {tr("Replay the leak"), &Tour::replayLeak}};
    return all;
}

void Tour::begin()
{
    if (m_workspace.engine.isBusy() || !m_project.openDemo())
        return;
    Project brief = m_workspace.form->base();
    brief.explore.duration = 12s;
    brief.explore.triage = 20s;
    brief.load.duration = 8s;
    brief.load.plan.rate = 300; // the shop's leak would otherwise start tens of thousands of threads
    m_workspace.form->setProject(brief);
    m_folders.clear();
    goTo(0);
}

void Tour::goTo(int step)
{
    m_step = step;
    m_launched = m_opened = false;
    m_replayed.reset();
    if (!m_workspace.engine.isBusy())
        return take();
    m_waiting = true;
    m_bar->display(step, static_cast<int>(steps().size()), steps().at(static_cast<size_t>(step)).title,
                   tr("Stopping what is running…"), Progress::Waiting);
    m_workspace.engine.stop();
}

void Tour::take()
{
    m_waiting = false;
    const Step& step = steps().at(static_cast<size_t>(m_step));
    m_workspace.form->target().setDemoFixed(step.take == &Tour::switchToFixed || step.take == &Tour::replayLeak);
    const Narration narration = (this->*step.take)();
    m_waiting = narration.progress == Progress::Waiting;
    m_bar->display(m_step, static_cast<int>(steps().size()), step.title, narration.text, narration.progress);
}

void Tour::end()
{
    if (std::exchange(m_waiting, false) && m_workspace.engine.isBusy())
        m_workspace.engine.stop();
    m_step = -1;
    m_bar->hide();
}

std::optional<Tour::Narration> Tour::needCampaign(Mode mode)
{
    const Engine& engine = m_workspace.engine;
    if (m_folders.contains(mode)) {
        if (m_campaigns.folder() == m_folders[mode])
            return std::nullopt;
        if (!std::exchange(m_opened, true))
            m_campaigns.open(m_folders[mode]);
        if (engine.isBusy())
            return Narration{tr("Opening the stored campaign…"), Progress::Waiting};
        m_folders.erase(mode);
    } else if (!std::exchange(m_launched, true)) {
        m_workspace.form->target().setDemoFixed(false);
        emit m_workspace.pageWanted(Page::Overview);
        m_campaigns.start(mode);
    }
    if (!engine.isBusy())
        return Narration{tr("The campaign did not run to its end, so there is nothing to show here yet."),
                         Progress::Failed};
    return Narration{mode == Mode::Explore
                         ? tr("A real Tomcat is starting with the unmodified shop. Each request is measured inside the "
                              "JVM, and inputs that reach new code are kept and varied. Findings are then replayed to "
                              "confirm them.")
                         : tr("The same grammar now drives many shoppers at once, each with its own login, at a fixed "
                              "rate. Meanwhile the JVM is watched for spins, deadlocks and leaks."),
                     Progress::Waiting};
}

const Finding* Tour::leak() const
{
    const auto& findings = m_workspace.results->findings();
    const auto found = std::ranges::find(findings, Kind::ThreadLeak, &Finding::kind);
    return found == findings.end() ? nullptr : &*found;
}

std::optional<Tour::Narration> Tour::needLeak()
{
    if (auto waiting = needCampaign(Mode::Explore))
        return waiting;
    emit m_workspace.pageWanted(Page::Findings);
    if (!leak())
        return Narration{tr("This campaign found no thread leak."), Progress::Failed};
    m_workspace.results->selectFinding(leak()->id);
    return std::nullopt;
}

Tour::Narration Tour::readGrammar()
{
    emit m_workspace.pageWanted(Page::Grammar);
    return {tr("A grammar lists the requests that may be sent, and rules give the values to try. This one logs in to a "
               "small shop, captures its tokens, and says what a saved write looks like. Ctrl+Enter tries any line.")};
}

Tour::Narration Tour::explore()
{
    if (const auto waiting = needCampaign(Mode::Explore))
        return *waiting;
    emit m_workspace.pageWanted(Page::Overview);
    const Summary& summary = m_workspace.results->summary();
    const auto& faults = m_workspace.results->faults();
    const auto isError = [](const Fault& fault) { return fault.lead().kind == Kind::ServerError; };
    const QString reach = summary.coverage
        ? tr(", reached %1% of the shop’s code").arg(qt(fixed(summary.coverage->percent(), 0)))
        : QString();
    return {tr("In %1 seconds it sent %2%3, and found %4. Only %5 of them showed as an error code.")
                .arg(qt(fixed(summary.elapsedSeconds, 0)), qt(counted(summary.requests, "request")), reach,
                     qt(counted(std::ssize(faults), "fault")),
                     QString::number(std::ranges::count_if(faults, isError)))};
}

Tour::Narration Tour::openLeak()
{
    if (const auto waiting = needLeak())
        return *waiting;
    return {
        tr("%1 answers as if all were well, but leaves a thread running. The stack shows the line that starts it: %2.")
            .arg(qt(leak()->route), qt(culpritFrame(leak()->stack)))};
}

Tour::Narration Tour::runLoad()
{
    if (const auto waiting = needCampaign(Mode::Load))
        return *waiting;
    emit m_workspace.pageWanted(Page::Overview);
    const Summary& summary = m_workspace.results->summary();
    return {tr("It sent %1, and %2 of them were answered with a redirect. A load tool would count those as successes.")
                .arg(qt(counted(summary.requests, "request")), qt(withThousands(summary.redirects)))};
}

Tour::Narration Tour::showRefusals()
{
    if (const auto waiting = needCampaign(Mode::Load))
        return *waiting;
    emit m_workspace.pageWanted(Page::Redirects);
    const WriteCounts& writes = m_workspace.results->summary().writes;
    if (writes.refused == 0)
        return {tr("No write was refused in this run."), Progress::Failed};
    return {tr("A saved write and a refused one are both a 302, and only the destination differs. The shop accepted %1 "
               "and silently refused %2. Click a bar for a request that went there.")
                .arg(qt(counted(writes.accepted, "write")), qt(withThousands(writes.refused)))};
}

Tour::Narration Tour::switchToFixed()
{
    emit m_workspace.pageWanted(Page::Setup);
    return {tr("“Fixed version” is now ticked, as if a developer had corrected the code. The next Tomcat will run that "
               "version. The command at the foot of the page runs the same campaign in a terminal, or in CI.")};
}

Tour::Narration Tour::replayLeak()
{
    if (m_replayed)
        return *m_replayed;
    if (const auto waiting = needLeak())
        return *waiting;
    m_replayed = {tr("The replay did not begin."), Progress::Failed};
    m_campaigns.replay(Finding(*leak()), false);
    if (!m_workspace.engine.isBusy())
        return *m_replayed;
    return {tr("The stored finding is being replayed against the fixed shop, and its threads are being counted."),
            Progress::Waiting};
}

} // namespace basquin::ui
