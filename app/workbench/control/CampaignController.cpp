#include "control/CampaignController.h"

#include "common/Files.h"
#include "control/ProjectController.h"
#include "editor/GrammarPage.h"
#include "grammar/GrammarFile.h"
#include "resultspage/ResultsPage.h"
#include "scan/Scan.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

#include <QDir>

namespace basquin::ui {
namespace {

Project withSetupOf(const StoredCampaign& campaign, Project project)
{
    CampaignSettings settings = settingsOf(campaign.setup, campaign.summary.mode);
    settings.seed = campaign.summary.seed;
    if (!settings.duration && !settings.count)
        settings.duration = project.settingsFor(settings.mode).duration;
    project.adopt(settings);
    return project;
}

} // namespace

CampaignController::CampaignController(Workspace& workspace, ProjectController& project)
    : m_workspace(workspace)
    , m_project(project)
{
    Engine* engine = &workspace.engine;
    ResultsPage* results = workspace.results;
    connect(engine, &Engine::snapshotTaken, this, &CampaignController::onSnapshot);
    connect(engine, &Engine::campaignEnded, this, &CampaignController::onCampaignEnded);
    connect(engine, &Engine::campaignRead, this, &CampaignController::onCampaignRead);

    connect(results, &ResultsPage::lineWanted, this, &CampaignController::showLine);
    connect(results, &ResultsPage::declarationWanted, this, &CampaignController::declare);
    connect(results, &ResultsPage::loadTestWanted, this, &CampaignController::loadTestCorpus);
    connect(workspace.editor, &GrammarPage::analysed, this, [this](bool hasErrors) {
        if (!hasErrors && std::exchange(m_refusedForErrors, false))
            emit m_workspace.statusChanged({});
    });
    connect(workspace.editor, &GrammarPage::routeWanted, results, &ResultsPage::showRoute);
    connect(&project, &ProjectController::replaced, this, [this] {
        m_workspace.consent.forgetAnswers();
        show({});
    });
    connect(&project, &ProjectController::campaignsCarried, this, &CampaignController::follow);
}

std::shared_ptr<const Grammar> CampaignController::grammarToStartWith()
{
    auto grammar = m_workspace.editor->checkedGrammar();
    m_refusedForErrors = !grammar;
    if (!grammar) {
        emit m_workspace.pageWanted(Page::Grammar);
        emit m_workspace.statusChanged(tr("Not started: the grammar has errors."));
    }
    return grammar;
}

void CampaignController::start(CampaignMode mode, const QString& toRetest)
{
    if (m_workspace.engine.isBusy())
        return;
    auto settings = m_workspace.form->settings(mode);
    if (!settings) {
        emit m_workspace.pageWanted(Page::Setup);
        return showProblem(m_workspace.window, tr("Start"), settings.problem().message);
    }
    const auto grammar = settings->grammar = grammarToStartWith();
    if (!grammar)
        return;
    settings->retest = toRetest.toStdString();
    launch(*settings, *grammar, {});
}

void CampaignController::scan(bool asksForAccount)
{
    if (m_workspace.engine.isBusy())
        return;
    auto settings = m_workspace.form->settings(CampaignMode::Explore);
    if (!settings) {
        emit m_workspace.pageWanted(Page::Setup);
        return showProblem(m_workspace.window, tr("Scan"), settings.problem().message);
    }
    settings->scan = settings->feedback = true;
    settings->strictGrammar = false;
    settings->count.reset();
    if (asksForAccount) {
        m_workspace.consent.doubtAnswers();
    } else if (!m_workspace.editor->isBlank()) {
        settings->grammar = grammarToStartWith();
        if (!settings->grammar)
            return;
    }
    launch(*settings, settings->grammar ? *settings->grammar : Grammar(), {},
           asksForAccount ? std::set<std::string>{userVariable, passwordVariable} : std::set<std::string>());
}

// It does not take the place of what was typed.
void CampaignController::takeDiscoveredGrammar()
{
    const auto text = readTextFile(m_folder.toStdString() + "/" + discoveredGrammarFile, maxGrammarBytes);
    if (!text)
        return;
    m_setup.grammar = {*text, {}};
    if (m_workspace.editor->isBlank())
        m_workspace.editor->openStored(*m_setup.grammar);
}

void CampaignController::retest(const QString& folder, CampaignMode mode)
{
    if (mode == CampaignMode::InProcess)
        return showProblem(m_workspace.window, tr("Retest"),
                           "that campaign ran a class, which only 'basquin run' can do");
    start(mode, folder);
}

void CampaignController::loadTestCorpus()
{
    if (m_workspace.engine.isBusy() || !m_setup.grammar)
        return;
    const auto settings = m_workspace.form->settings(CampaignMode::Load);
    if (!settings)
        return showProblem(m_workspace.window, tr("Load-Test"), settings.problem().message);
    launch(*settings, parseGrammarSources(*m_setup.grammar).grammar, m_folder.toStdString());
}

void CampaignController::launch(CampaignSettings settings, const Grammar& grammar, const std::string& corpusFolder,
                                std::set<std::string> variables)
{
    const auto baseline = m_project.baseline();
    if (!baseline)
        return showProblem(m_workspace.window, tr("Start"), baseline.problem().message);
    Consent& consent = m_workspace.consent;
    variables.merge(environmentNames(grammar));
    const auto environment = consent.allow(settings.target) ? consent.supply(variables) : std::nullopt;
    if (!environment)
        return;
    settings.environment = *environment;
    settings.policy.known = knownFaultsOf(*baseline);
    settings.folder = unusedCampaignFolder(m_project.campaignsFolder().toStdString());
    m_startedMode = settings.mode;
    m_scanning = settings.scan;
    show(qt(settings.folder), settings.retest);
    m_setup = setupOf(settings);
    m_setup.grammar = settings.scan ? std::nullopt : std::optional(grammar.sources);
    m_workspace.engine.start(std::move(settings), corpusFolder);
    emit contentsChanged();
}

void CampaignController::open(const QString& folder)
{
    if (m_workspace.engine.isBusy())
        emit m_workspace.statusChanged(tr("Another campaign can be opened once this has ended."));
    else
        m_workspace.engine.read(QDir(folder).absolutePath().toStdString());
}

void CampaignController::show(const QString& folder, const std::string& retested)
{
    m_folder = folder;
    m_retested = retested;
    m_setup = {};
    m_workspace.results->clear();
    m_workspace.editor->clearCampaign();
    const auto baseline = m_project.baseline();
    m_workspace.results->setBaseline(baseline ? *baseline : Baseline());
    emit m_workspace.statusChanged(baseline ? QString() : asSentence(baseline.problem().message));
    emit folderChanged();
}

void CampaignController::follow(const std::map<std::string, std::string>& folders)
{
    if (folders.contains(m_retested))
        m_retested = folders.at(m_retested);
    if (const auto moved = folders.find(m_folder.toStdString()); moved != folders.end()) {
        m_folder = qt(moved->second);
        m_workspace.editor->showCampaignFolder(m_folder);
        emit contentsChanged();
    }
    if (const auto baseline = m_project.baseline())
        m_workspace.results->setBaseline(*baseline);
    emit folderChanged();
}

void CampaignController::noteMoved(const QString& folder, const QString& to)
{
    if (to.isEmpty() && folder == m_folder) {
        show({});
        m_workspace.results->showFailureToStart({}, true);
    }
    follow({{folder.toStdString(), to.toStdString()}});
    emit m_workspace.statusChanged(to.isEmpty() ? tr("Deleted %1").arg(shortPath(folder))
                                                : tr("Stored in %1").arg(shortPath(to)));
}

void CampaignController::onSnapshot(const Snapshot& snapshot)
{
    m_workspace.results->apply(snapshot);
    m_workspace.editor->showCampaign(snapshot.summary, m_workspace.results->findingsByRoute());
}

void CampaignController::onCampaignEnded(const Result<CampaignResult>& result)
{
    if (result) {
        if (result->summary.problem)
            m_workspace.consent.doubtAnswers();
        if (m_scanning)
            takeDiscoveredGrammar();
        return conclude(result->summary, result->findings);
    }
    if (m_scanning) // it logs in before it begins
        m_workspace.consent.doubtAnswers();
    const bool stopped = m_workspace.engine.isStopping();
    show({});
    m_workspace.results->showFailureToStart(result.problem().message, stopped);
    emit m_workspace.pageWanted(Page::Overview);
    emit m_workspace.statusChanged(stopped ? tr("Stopped before it began.") : tr("Not started."));
}

void CampaignController::onCampaignRead(const std::string& folder, const Result<StoredCampaign>& campaign)
{
    if (!campaign)
        return showProblem(m_workspace.window, tr("Open Campaign"), campaign.problem().message);
    show(qt(folder));
    m_setup = campaign->setup;
    m_workspace.results->setTargetLog(campaign->targetLog);
    // A project says what runs next. Without one, the campaign does, but not in place of what was typed.
    if (m_project.path().isEmpty() && !m_project.isDemo()) {
        GrammarPage& editor = *m_workspace.editor;
        if (m_setup.grammar && !editor.isModified() && editor.text() != m_setup.grammar->text)
            editor.openStored(*m_setup.grammar);
        if (!m_project.isModified())
            m_workspace.form->setProject(withSetupOf(*campaign, m_workspace.form->base()));
    }
    conclude(campaign->summary, campaign->findings);
    emit m_workspace.pageWanted(Page::Overview);
}

void CampaignController::conclude(const Summary& summary, const std::vector<Finding>& findings)
{
    m_workspace.results->conclude(summary, findings);
    m_workspace.editor->showCampaign(summary, m_workspace.results->findingsByRoute());
    m_workspace.editor->showCampaignFolder(m_folder);
    emit m_workspace.statusChanged(tr("Stored in %1").arg(shortPath(m_folder)));
    emit contentsChanged();
}

void CampaignController::showLine(int line)
{
    if (!m_setup.grammar)
        return showProblem(m_workspace.window, tr("Go to Line"), "this campaign ran without a grammar");
    if (m_workspace.editor->showLine(line, *m_setup.grammar))
        emit m_workspace.pageWanted(Page::Grammar);
}

void CampaignController::declare(const std::string& route, const std::string& destination, bool accepted)
{
    if (!m_workspace.editor->declare(route, destination, accepted))
        return showProblem(m_workspace.window, tr("Mark Destination"),
                           "nothing was added: the grammar in the editor no longer has this request, or the "
                           "destination cannot be written in a grammar");
    emit m_workspace.pageWanted(Page::Grammar);
    emit m_workspace.statusChanged(tr("The grammar now says %1 %2. It counts from the next campaign on.")
                                       .arg(accepted ? "@accept" : "@refuse", qt(printable(destination))));
}

} // namespace basquin::ui
