#include "CampaignController.h"

#include "editor/GrammarPage.h"
#include "results/ResultsPage.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace basquin::ui {
namespace {

std::string unusedFolder()
{
    const QString stem = campaignsFolder() + QDateTime::currentDateTime().toString("/yyyy-MM-dd-HHmmss");
    QString folder = stem;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = stem + '-' + QString::number(number);
    return folder.toStdString();
}

} // namespace

QString campaignsFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/campaigns";
}

CampaignController::CampaignController(QWidget* window, SetupForm* form, GrammarPage* editor, ResultsPage* results)
    : m_window(window)
    , m_form(form)
    , m_editor(editor)
    , m_results(results)
    , m_consent(window)
{
    connect(&m_engine, &Engine::snapshotTaken, this, [this](const Snapshot& snapshot) {
        m_results->apply(snapshot);
        if (!snapshot.activity.empty())
            emit statusChanged(qt(printable(snapshot.activity)) + "…");
    });
    connect(&m_engine, &Engine::campaignEnded, this, &CampaignController::onCampaignEnded);
    connect(&m_engine, &Engine::campaignRead, this, &CampaignController::onCampaignRead);
    connect(&m_engine, &Engine::replayEnded, m_results, &ResultsPage::showReplayEnded);
    connect(&m_engine, &Engine::replayEnded, this, &CampaignController::showFolder);
    connect(&m_engine, &Engine::stateChanged, this, [this] { m_results->setReplayAllowed(!m_engine.isBusy()); });
    connect(m_results, &ResultsPage::replayWanted, this, &CampaignController::replay);
    connect(m_results, &ResultsPage::lineWanted, this, &CampaignController::showLine);
}

void CampaignController::start()
{
    if (m_engine.isBusy())
        return;
    auto settings = m_form->settings();
    if (!settings)
        return showProblem(m_window, tr("Start"), settings.problem().message);
    settings->grammar = m_editor->checkedGrammar();
    if (!settings->grammar) {
        emit pageWanted(m_editor);
        emit statusChanged(tr("Not started: the grammar has errors."));
        return;
    }
    const auto environment =
        m_consent.allow(settings->target) ? m_consent.supply(environmentNames(*settings->grammar)) : std::nullopt;
    if (!environment)
        return;
    settings->environment = *environment;
    settings->folder = m_folder = unusedFolder();
    m_setup = {settings->target, settings->policy, secondsOf(settings->timeout), settings->grammar->sources};
    m_results->clear();
    emit pageWanted(m_results);
    emit statusChanged(tr("Starting…"));
    m_engine.start(*settings);
}

void CampaignController::open(const QString& folder)
{
    if (!m_engine.isBusy())
        m_engine.read(QDir(folder).absolutePath().toStdString());
}

void CampaignController::onCampaignEnded(const Result<CampaignResult>& result)
{
    if (result) {
        m_results->conclude(result->summary, result->findings);
        return showFolder();
    }
    m_results->showFailureToStart(result.problem().message, m_engine.isStopping());
    emit statusChanged(m_engine.isStopping() ? tr("Stopped before it began.") : tr("Not started."));
}

void CampaignController::onCampaignRead(const std::string& folder, const Result<StoredCampaign>& campaign)
{
    if (!campaign)
        return showProblem(m_window, tr("Open Campaign"), campaign.problem().message);
    m_folder = folder;
    m_setup = campaign->setup;
    if (m_setup.grammar && !m_editor->isModified() && m_editor->text() != m_setup.grammar->text)
        m_editor->openStored(*m_setup.grammar);
    m_form->restore(m_setup.target, m_setup.policy, campaign->summary.seed);
    m_results->clear();
    m_results->conclude(campaign->summary, campaign->findings);
    emit pageWanted(m_results);
    showFolder();
}

void CampaignController::replay(const Finding& finding)
{
    CampaignSetup setup = m_setup;
    // A folder holds no JVM options or environment, so they come from the form while it names the same application.
    const auto typed = m_form->target().settings();
    if (typed && typed->tomcat.application == setup.target.tomcat.application)
        setup.target.tomcat.java = typed->tomcat.java;
    const auto environment =
        m_consent.allow(setup.target) ? m_consent.supply(environmentNames(finding.recipe)) : std::nullopt;
    if (!environment)
        return;
    m_results->showReplayBegun(finding.id);
    emit statusChanged(tr("Replaying…"));
    m_engine.replay(m_folder, setup, finding, *environment);
}

void CampaignController::showLine(int line)
{
    if (!m_setup.grammar)
        return showProblem(m_window, tr("Go to Line"), "this campaign ran without a grammar");
    if (m_editor->showLine(line, *m_setup.grammar))
        emit pageWanted(m_editor);
}

void CampaignController::showFolder()
{
    QString folder = qt(m_folder);
    if (folder.startsWith(QDir::homePath() + '/'))
        folder.replace(0, QDir::homePath().size(), "~");
    emit statusChanged(tr("Stored in %1").arg(folder));
}

} // namespace basquin::ui
