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
    connect(pane, &TrialPane::nextStepChosen, this, &TrialController::addNextStep);
    connect(pane, &TrialPane::loginChosen, this, &TrialController::makeLogin);
    connect(pane, &TrialPane::successChosen, this, &TrialController::declareSuccess);
    connect(workspace.editor, &GrammarFiles::opened, pane, &QWidget::hide);
    connect(workspace.editor, &GrammarPage::analysed, this, [this, pane](bool hasErrors) {
        if (!hasErrors && std::exchange(m_refusedForErrors, false))
            pane->hide();
    });
}

void TrialController::display(const Result<std::shared_ptr<const Trial>>& trial)
{
    TrialPane* pane = m_workspace.trial;
    if (trial
        && ((*trial)->loginFailure
            || (*trial)->loginProof.value_or(LoginProof()).state == LoginProof::State::Disproved))
        m_workspace.consent.doubtAnswers();
    if (pane->isHidden()) // it was closed, or its grammar was
        return;
    if (trial && !(*trial)->rows.empty())
        return pane->display(*trial, m_secrets);
    pane->say(trial ? tr("There was nothing to send.") : asSentence(trial.problem().message), Tone::Error);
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
    m_refusedForErrors = !grammar;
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
    m_workspace.engine.tryOut(*settings, *recipe, *environment, [this](const auto& trial) { display(trial); });
}

void TrialController::addCapture(const Step& step, const CaptureOffer& offer)
{
    if (m_workspace.editor->addCapture(step.route, step.line, offer.name, offer.source))
        m_workspace.trial->say(tr("The request now captures %1.").arg(qt(offer.source)), Tone::Normal);
    else
        sayChanged();
}

void TrialController::addNextStep(const Step& step, const NextStep& next)
{
    GrammarPage& editor = *m_workspace.editor;
    const auto edits = nextStepEdits(editor.text(), step.route, step.line, next);
    if (!edits)
        return sayChanged();
    int line = edits->back().span.line;
    for (const Replacement& edit : *edits)
        line += static_cast<int>(std::ranges::count(edit.text, '\n'));
    editor.apply(*edits, line);
    m_entry.clear(); // it may have a new name, and the cursor is in it
    m_workspace.trial->say(tr("The form is now submitted. Try it again to see what comes of that."), Tone::Normal);
}

void TrialController::makeLogin(const Step& step)
{
    const auto edits = loginEdits(m_workspace.editor->text(), step.route, step.line);
    if (!edits)
        return m_workspace.trial->say(asSentence(edits.problem().message), Tone::Warning);
    m_workspace.editor->apply(*edits, edits->front().span.line);
    m_entry = loginEntryName;
    m_workspace.trial->say(tr("This is now the login. Try it again to see whether it opens the other pages."),
                           Tone::Normal);
}

void TrialController::declareSuccess(const Step& step, const std::string& condition)
{
    if (m_workspace.editor->declareSuccess(step.route, condition))
        m_workspace.trial->say(tr("The request now says @accept %1.").arg(qt(printable(elided(condition, 80)))),
                               Tone::Normal);
    else
        m_workspace.trial->say(
            tr("Nothing was added. Select a few words on one line, or try the request again if it has changed."),
            Tone::Warning);
}

void TrialController::sayChanged()
{
    m_workspace.trial->say(tr("That request has changed in the editor. Try it again first."), Tone::Warning);
}

} // namespace basquin::ui
