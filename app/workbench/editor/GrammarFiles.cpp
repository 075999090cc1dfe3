#include "editor/GrammarFiles.h"

#include "common/Files.h"
#include "common/Text.h"
#include "editor/DiskNotice.h"
#include "editor/EditorTabs.h"
#include "editor/GrammarEdit.h"
#include "grammar/GrammarFile.h"
#include "widgets/PlainText.h"

#include <QFileDialog>

namespace basquin::ui {
namespace {

constexpr int recoveryDelayMs = 1000;
constexpr size_t maxTabBytes = 4 << 20;
constexpr auto starter = "# A rule lists the values to try: text, a @file, a ~structure or a <generator>.\n"
                         "$query = shoes | ~[a-z]{1,8} | <string>\n\n"
                         "# A request is [METHOD ]/path[ body]. Put your application's routes here.\n"
                         "/\n"
                         "/search?q=${query}\n";

} // namespace

GrammarFiles::GrammarFiles()
    : m_tabs(new EditorTabs)
    , m_disk(new DiskNotice(m_origin, *m_tabs))
{
    m_recoveryDue.setSingleShot(true);
    m_recoveryDue.callOnTimeout(this, &GrammarFiles::keepForRecovery);
    for (const auto changed : {&EditorTabs::textEdited, &EditorTabs::modificationChanged})
        connect(m_tabs, changed, this, [this] {
            if (!m_recoveryDue.isActive()) // steady typing must not put it off
                m_recoveryDue.start(recoveryDelayMs);
        });
    connect(m_tabs, &EditorTabs::modificationChanged, this, &GrammarFiles::stateChanged);
}

bool GrammarFiles::isModified() const
{
    return m_tabs->isModified();
}

std::string GrammarFiles::text() const
{
    return m_tabs->grammar().text();
}

ParsedGrammar GrammarFiles::parse() const
{
    return m_origin.parse(m_tabs->edited());
}

bool GrammarFiles::startNew()
{
    return replace({}, starter);
}

bool GrammarFiles::open(const QString& path)
{
    // Asked before reading, since the answer may be to save over this very file.
    if (!mayDiscard())
        return false;
    const auto contents = readTextFile(path.toStdString(), maxGrammarBytes);
    if (!contents) {
        showProblem(this, tr("Open Grammar"), contents.problem().message);
        return false;
    }
    load({QFileInfo(path).absoluteFilePath(), {}}, *contents);
    return true;
}

bool GrammarFiles::openStored(const GrammarSources& sources)
{
    return replace({{}, sources}, sources.text);
}

bool GrammarFiles::openDraft(const std::string& text)
{
    if (!replace({}, text))
        return false;
    m_tabs->grammar().document()->setModified(true);
    return true;
}

void GrammarFiles::openValueFile(const std::string& name)
{
    if (!m_tabs->files().contains(name)) {
        const auto values = m_origin.read(name);
        const bool hasFile = QFileInfo::exists(m_origin.pathOf(name));
        if (!values && hasFile)
            return showProblem(this, tr("Open Values"), values.problem().message);
        if (values && values->size() > maxTabBytes)
            return showProblem(this, tr("Open Values"),
                               name + " is larger than the " + bytesText(maxTabBytes)
                                   + " that a tab can hold; change it in another editor");
        CodeEdit& edit = m_tabs->addValueFile(name, values ? *values : "");
        edit.onDisk = hasFile ? std::optional(*values) : std::nullopt;
    }
    m_tabs->setCurrentWidget(m_tabs->files().at(name));
    m_tabs->current().setFocus();
}

bool GrammarFiles::offerRecovery()
{
    bool recovered = false;
    Recovery::offerAbandoned([&](const UnsavedWork& work) {
        const auto answer =
            ask(this, tr("Recover Grammar"),
                tr("The workbench ended with unsaved changes to “%1”. Open them?").arg(work.origin.name()),
                {QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Open}, tr("Discard"));
        if (answer != QMessageBox::Open || !mayDiscard())
            return answer == QMessageBox::Discard ? Recovery::Choice::Discard : Recovery::Choice::Later;
        recover(work);
        recovered = true;
        return Recovery::Choice::Recovered;
    });
    return recovered;
}

// As edits to what is on disk now, so that Undo shows that.
void GrammarFiles::recover(const UnsavedWork& work)
{
    const auto saved = work.origin.path.isEmpty() ? Result(std::string())
                                                  : readTextFile(work.origin.path.toStdString(), maxGrammarBytes);
    load(work.origin, saved ? *saved : "");
    for (const auto& [name, values] : work.edited.valueFiles) {
        const auto old = m_origin.read(name);
        CodeEdit& edit = m_tabs->addValueFile(name, "");
        edit.onDisk = old && !m_origin.path.isEmpty() ? std::optional(*old) : std::nullopt;
        edit.replaceText(values);
        edit.document()->setModified(true);
    }
    m_tabs->grammar().replaceText(work.edited.text);
    // Not left to the timer, since the abandoned copy is about to go. The timer's try reports a failure.
    m_keeper.runAndWait([this, now = UnsavedWork{m_origin, m_tabs->edited()}] { std::ignore = m_recovery.keep(now); });
}

bool GrammarFiles::save()
{
    return m_origin.path.isEmpty() || isInstalledDemo(m_origin.path) ? saveAs() : saveTo(m_origin.path);
}

bool GrammarFiles::saveAs()
{
    QFileDialog dialog(this, tr("Save Grammar As"), {}, tr("Grammars (*.grammar);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("grammar");
    dialog.selectFile(isInstalledDemo(m_origin.path) ? QDir::home().filePath(m_origin.name()) : m_origin.path);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().constFirst());
}

bool GrammarFiles::mayDiscard()
{
    if (!isModified())
        return true;
    const auto answer = ask(this, tr("Unsaved Grammar"), tr("Save the changes to “%1”?").arg(m_origin.name()),
                            {QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Save}, tr("Discard"));
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

bool GrammarFiles::replace(GrammarOrigin origin, const std::string& text)
{
    if (!mayDiscard())
        return false;
    load(std::move(origin), text);
    return true;
}

void GrammarFiles::load(GrammarOrigin origin, const std::string& text)
{
    m_origin = std::move(origin);
    m_tabs->startOver(text);
    m_tabs->setGrammarName(m_origin.name());
    m_tabs->grammar().onDisk = m_origin.path.isEmpty() ? std::nullopt : std::optional(text);
    m_disk->hide();
    m_disk->watch({});
    dropRecovery();
    emit opened();
    emit replaced();
    emit stateChanged();
}

bool GrammarFiles::saveTo(const QString& path)
{
    if (const auto other = path == m_origin.path ? m_disk->conflict() : std::nullopt; other
        && ask(this, tr("Save Grammar"), tr("“%1” has changed on disk since it was opened. Write over it?").arg(*other),
               {QMessageBox::Save, QMessageBox::Cancel}, tr("Write Over It"))
            != QMessageBox::Save)
        return false;
    if (const auto problem = m_origin.save(m_tabs->edited(), path)) {
        showProblem(this, tr("Save Grammar"), problem->message);
        return false;
    }
    m_origin = {path, {}};
    for (const auto& [name, edit] : m_tabs->files()) {
        if (name.empty() || edit->document()->isModified() || !edit->onDisk)
            edit->onDisk = QFileInfo::exists(m_origin.pathOf(name)) ? std::optional(edit->text()) : std::nullopt;
        edit->document()->setModified(false);
    }
    m_tabs->setGrammarName(m_origin.name());
    m_disk->hide();
    dropRecovery();
    emit replaced();
    emit stateChanged();
    return true;
}

void GrammarFiles::keepForRecovery()
{
    if (m_keeper.isBusy())
        return m_recoveryDue.start(recoveryDelayMs);
    if (!isModified())
        return dropRecovery();
    m_keeper.run([this, work = UnsavedWork{m_origin, m_tabs->edited()}] {
        return [this, problem = m_recovery.keep(work)] {
            if (problem)
                m_disk->warn(tr("A crash would lose these changes: %1.").arg(qt(problem->message)));
        };
    });
}

void GrammarFiles::dropRecovery()
{
    m_keeper.runAndWait([this] { m_recovery.drop(); });
}

} // namespace basquin::ui
