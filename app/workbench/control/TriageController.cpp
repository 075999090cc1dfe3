#include "control/TriageController.h"

#include "control/CampaignController.h"
#include "resend/ResendDialog.h"
#include "resultspage/ResultsPage.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

#include <QFileDialog>
#include <QPointer>

namespace basquin::ui {

TriageController::TriageController(Workspace& workspace, CampaignController& campaigns)
    : m_workspace(workspace)
    , m_campaigns(campaigns)
{
    Engine* engine = &workspace.engine;
    ResultsPage* results = workspace.results;
    connect(engine, &Engine::replayBegun, results, &ResultsPage::showReplayBegun);
    connect(engine, &Engine::replayEnded, results, &ResultsPage::showReplayEnded);
    connect(engine, &Engine::stateChanged, this, [=] { results->setReplayAllowed(!engine->isBusy()); });
    connect(results, &ResultsPage::replayWanted, this, [this](const Finding& finding) { replay({finding}, false); });
    connect(results, &ResultsPage::minimiseWanted, this, [this](const Finding& finding) { replay({finding}, true); });
    connect(results, &ResultsPage::resendWanted, this, &TriageController::resend);
    connect(results, &ResultsPage::sourceFolderWanted, this, &TriageController::chooseSourceFolder);
    connect(&campaigns, &CampaignController::contentsChanged, this, &TriageController::readCode);
    connect(workspace.form, &SetupForm::changed, this,
            [this] { m_workspace.results->setRunningUrl(m_workspace.form->target().chosen().url); });
}

std::optional<CampaignSetup> TriageController::allowedSetup()
{
    CampaignSetup setup = m_campaigns.setup();
    setup.target = settingsOf(setup, m_workspace.results->summary().mode).target;
    // A folder holds no secrets, so the JVM's settings come from the form while it names the same application.
    const auto typed = m_workspace.form->settings();
    if (typed && typed->target.tomcat.application == setup.target.tomcat.application)
        setup.target.tomcat.java = typed->target.tomcat.java;
    return m_workspace.consent.allow(setup.target) ? std::optional(setup) : std::nullopt;
}

void TriageController::replay(std::vector<Finding> findings, bool minimise)
{
    if (m_workspace.engine.isBusy() || findings.empty())
        return;
    std::set<std::string> names;
    for (const Finding& finding : findings) {
        for (const std::string& name : environmentNames(finding.recipe)) {
            if (!finding.recipe.fingerprintAsSent
                || !name.starts_with(concealedPrefix)) // the folder has what those stand for
                names.insert(name);
        }
    }
    const auto setup = allowedSetup();
    if (const auto environment = setup ? m_workspace.consent.supply(names) : std::nullopt)
        m_workspace.engine.replay(m_campaigns.folder().toStdString(), *setup, std::move(findings), *environment,
                                  minimise);
}

void TriageController::replayAll()
{
    emit m_workspace.pageWanted(Page::Findings);
    replay(m_workspace.results->findings(), false);
}

void TriageController::resend(SentInput input)
{
    if (m_workspace.engine.isBusy())
        return emit m_workspace.statusChanged(tr("It can be resent once the target is free."));
    if (input.recipe.fingerprintAsSent) {
        const auto stored = readCampaignToResend(m_campaigns.folder().toStdString());
        if (!stored)
            return showProblem(m_workspace.window, tr("Edit and Resend"), stored.problem().message);
        if (const auto sent = std::ranges::find(stored->findings, input.findingId, &Finding::id);
            sent != stored->findings.end())
            std::tie(input.recipe, input.route) = std::tie(sent->recipe, sent->route);
    }
    ResendDialog dialog(m_workspace.window, input);
    connect(&dialog, &ResendDialog::sendWanted, this,
            [this, &dialog](const std::shared_ptr<const Grammar>& grammar, const Recipe& recipe) {
                const auto setup = allowedSetup();
                const auto environment = setup ? m_workspace.consent.supply(environmentNames(recipe)) : std::nullopt;
                if (!environment)
                    return;
                dialog.showSending();
                m_workspace.engine.tryOut(
                    {.target = setup->target, .grammar = grammar, .timeout = fromSeconds(setup->timeoutSeconds)},
                    recipe, *environment,
                    [this, open = QPointer(&dialog)](const Result<std::shared_ptr<const Trial>>& trial) {
                        if (trial && (*trial)->loginFailure)
                            m_workspace.consent.doubtAnswers();
                        if (open)
                            open->display(trial);
                    });
            });
    dialog.exec();
}

void TriageController::readCode()
{
    m_codeIsStale = m_reader.isBusy();
    if (m_codeIsStale || m_campaigns.folder().isEmpty())
        return;
    m_sources = m_workspace.form->sources();
    m_reader.run([this, folder = m_campaigns.folder(), setup = m_campaigns.setup(), sources = m_sources] {
        return [this, folder,
                code = std::make_shared<const CampaignCode>(readCampaignCode(folder.toStdString(), setup, sources))] {
            if (m_codeIsStale || folder != m_campaigns.folder())
                return readCode();
            m_workspace.results->setCode(code);
            emit codeRead();
        };
    });
}

void TriageController::followSources()
{
    if (m_workspace.form->sources() != m_sources)
        readCode();
}

void TriageController::chooseSourceFolder()
{
    const QString folder =
        QFileDialog::getExistingDirectory(m_workspace.window, tr("Choose a Folder with the Sources"));
    if (!folder.isEmpty())
        m_workspace.form->addSource(folder.toStdString());
    followSources();
}

} // namespace basquin::ui
