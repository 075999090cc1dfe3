#include "control/DraftController.h"

#include "editor/GrammarPage.h"
#include "importdialog/DraftPreview.h"
#include "importdialog/ImportDialog.h"
#include "importdialog/RecordDialog.h"
#include "setup/SetupForm.h"
#include "widgets/PlainText.h"

namespace basquin::ui {

DraftController::DraftController(Workspace& workspace)
    : m_workspace(workspace)
{
    connect(workspace.editor, &GrammarPage::importWanted, this, [this] { importGrammar(); });
    connect(workspace.editor, &GrammarPage::recordWanted, this, &DraftController::record);
}

Result<TargetSettings> DraftController::freeTarget(const std::string& verb)
{
    auto target = m_workspace.form->target().settings();
    if (!target)
        return Problem{ExitCode::BadInput,
                       "there is no target to " + verb + "; on the Set-up page, " + target.problem().message};
    if (m_workspace.engine.isBusy() || !m_workspace.consent.allow(*target))
        return Problem{ExitCode::BadInput, "the target is in use, or was not allowed"};
    m_workspace.engine.endTrials();
    return target;
}

void DraftController::importGrammar(const QString& path)
{
    ImportDialog dialog(
        m_workspace.window, [this] { return freeTarget("crawl"); }, !m_workspace.editor->isBlank());
    if (!path.isEmpty())
        dialog.importFile(path);
    if (dialog.exec() == QDialog::Accepted)
        take(dialog.preview());
}

void DraftController::record()
{
    const auto target = freeTarget("record");
    if (!target) {
        emit m_workspace.pageWanted(Page::Setup);
        return showProblem(m_workspace.window, tr("Record"), target.problem().message);
    }
    RecordDialog dialog(m_workspace.window, *target, !m_workspace.editor->isBlank());
    if (dialog.exec() != QDialog::Accepted)
        return;
    // They were typed for this very target, which an imported file's need not have been.
    m_workspace.consent.remember(dialog.preview().draft().secrets);
    take(dialog.preview());
}

void DraftController::take(const DraftPreview& preview)
{
    GrammarPage& editor = *m_workspace.editor;
    const auto merged = preview.merges() ? editor.merge(preview.draft().text) : Result(preview.draft().summary);
    if (!merged
        && ask(m_workspace.window, tr("Add to the Grammar"), asSentence(merged.problem().message),
               {QMessageBox::Open, QMessageBox::Cancel}, tr("Use the Draft Instead"))
            != QMessageBox::Open)
        return;
    if ((!merged || !preview.merges()) && !editor.openDraft(preview.draft().text))
        return;
    emit m_workspace.pageWanted(Page::Grammar);
    emit m_workspace.statusChanged(qt(merged ? *merged : preview.draft().summary));
}

} // namespace basquin::ui
