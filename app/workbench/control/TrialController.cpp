#include "control/TrialController.h"

#include "editor/GrammarPage.h"
#include "setup/SetupForm.h"
#include "tryit/TrialPane.h"
#include "widgets/PlainText.h"

namespace basquin::ui {
namespace {

// Edits may have moved it since.
int lineOfEntry(const Grammar& grammar, const std::string& name)
{
    for (const Entry& entry : grammar.entries) {
        if (entry.name == name)
            return entry.steps.front()->line;
    }
    return name == loginEntryName && grammar.login ? grammar.login->steps.front()->line : 0;
}

} // namespace

TrialController::TrialController(Workspace& workspace)
    : m_workspace(workspace)
{
    TrialPane* pane = workspace.trial;
    connect(workspace.editor, &GrammarPage::trialWanted, this, [this] { fire(false); });
    connect(pane, &TrialPane::repeatWanted, this, [this] { fire(true); });
    connect(pane, &TrialPane::captureChosen, this, &TrialController::addCapture);
    connect(&workspace.engine, &Engine::stateChanged, this,
            [this, pane] { pane->setRepeatAllowed(!m_workspace.engine.isBusy()); });
    connect(&workspace.engine, &Engine::trialEnded, this,
            [this, pane](const Result<std::shared_ptr<const Trial>>& trial) {
                if (trial
                    && ((*trial)->loginFailure
                        || (*trial)->loginProof.value_or(LoginProof()).state == LoginProof::State::Disproved))
                    m_workspace.consent.doubtAnswers();
                if (trial && !(*trial)->rows.empty())
                    return pane->display(*trial, m_secrets);
                pane->say(trial ? tr("There was nothing to send.") : asSentence(trial.problem().message), Tone::Error);
            });
}

void TrialController::fire(bool again)
{
    TrialPane* pane = m_workspace.trial;
    const auto refuse = [pane](const QString& why) {
        pane->clear();
        pane->say(why, Tone::Warning);
    };
    if (m_workspace.engine.task() == Engine::Task::Trial)
        return;
    if (m_workspace.engine.isBusy())
        return refuse(tr("The target is busy. Try again when the campaign or replay has ended."));
    const int cursorLine = m_workspace.editor->cursorLine();
    const auto grammar = m_workspace.editor->checkedGrammar();
    if (!grammar)
        return refuse(tr("The grammar has errors. The cursor is on the first."));
    auto settings = m_workspace.form->settings();
    if (!settings)
        return refuse(
            tr("There is no target to try it on. On the Set-up page, %1.").arg(qt(settings.problem().message)));

    const int lastLine = again ? lineOfEntry(*grammar, m_entry) : 0;
    m_seed += pane->keepsValues() ? 0 : 1;
    const auto recipe = recipeAtLine(*grammar, lastLine > 0 ? lastLine : cursorLine, m_seed);
    if (!recipe)
        return refuse(tr("Put the cursor on a request, or in a sequence or the login."));
    Consent& consent = m_workspace.consent;
    const auto environment = consent.allow(settings->target) ? consent.supply(environmentNames(*recipe)) : std::nullopt;
    if (!environment)
        return;
    m_entry = recipe->entry;
    m_secrets = *readEnvironment(environmentNames(*recipe), *environment);
    pane->clear();
    pane->say(tr("Trying %1…").arg(qt(elided(m_entry, 80))), Tone::Muted);
    settings->grammar = grammar;
    m_workspace.engine.tryOut(*settings, *recipe, *environment);
}

void TrialController::addCapture(const Step& step, const CaptureOffer& offer)
{
    if (m_workspace.editor->addCapture(step.route, step.line, offer.name, offer.source))
        m_workspace.trial->say(tr("The request now captures %1.").arg(qt(offer.source)), Tone::Normal);
    else
        m_workspace.trial->say(tr("That request has changed in the editor. Try it again first."), Tone::Warning);
}

} // namespace basquin::ui
