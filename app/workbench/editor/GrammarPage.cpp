#include "editor/GrammarPage.h"

#include "common/Files.h"
#include "editor/GrammarEdit.h"
#include "editor/GrammarInsight.h"
#include "grammar/GrammarFile.h"
#include "grammar/LineEdits.h"
#include "widgets/Card.h"
#include "widgets/PlainText.h"
#include "widgets/Splitter.h"

#include <QFileDialog>
#include <QMenu>
#include <QVBoxLayout>

namespace basquin::ui {
namespace {

constexpr int typingPauseMs = 80;
constexpr auto fileFilter = QT_TR_NOOP("Grammars (*.grammar);;All files (*)");
constexpr auto starter = "# A rule lists the values to try: text, a @file, a ~structure or a <generator>.\n"
                         "$query = shoes | ~[a-z]{1,8} | <string>\n\n"
                         "# A request is [METHOD ]/path[ body]. Put your application's routes here.\n"
                         "/\n"
                         "/search?q=${query}\n";

} // namespace

GrammarPage::GrammarPage()
    : m_edit(new GrammarEdit)
    , m_insight(new GrammarInsight)
    , m_menu(new QMenu(tr("&Edit"), this))
{
    QAction* trial = m_menu->addAction(tr("&Try This Line"), this, &GrammarPage::trialWanted);
    trial->setShortcuts({QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")});
    addAction(trial);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(new Splitter("grammar", Qt::Horizontal, makeCard(m_edit), m_insight, 68));
    setFocusProxy(m_edit);

    m_pause.setSingleShot(true);
    m_pause.setInterval(typingPauseMs);
    connect(&m_pause, &QTimer::timeout, this, &GrammarPage::analyse);
    connect(m_edit->document(), &QTextDocument::contentsChange, &m_pause, qOverload<>(&QTimer::start));
    connect(m_edit, &QPlainTextEdit::modificationChanged, this, &GrammarPage::stateChanged);
    connect(m_insight, &GrammarInsight::spanChosen, m_edit, &GrammarEdit::goTo);
    connect(m_insight, &GrammarInsight::anotherSampleWanted, this, [this] {
        ++m_sampleSeed;
        analyse();
    });
    startNew();
}

bool GrammarPage::isModified() const
{
    return m_edit->document()->isModified();
}

std::string GrammarPage::text() const
{
    return m_edit->text();
}

bool GrammarPage::startNew()
{
    return replace({}, starter);
}

bool GrammarPage::chooseAndOpen()
{
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Open Grammar"), isInstalledDemo(m_origin.path) ? "" : m_origin.path, tr(fileFilter));
    return !path.isEmpty() && open(path);
}

bool GrammarPage::open(const QString& path)
{
    // Asked before reading, since the answer may be to save over this very file.
    if (!mayDiscard())
        return false;
    const auto contents = readTextFile(path.toStdString(), maxGrammarBytes);
    if (!contents) {
        showProblem(this, tr("Open Grammar"), contents.problem().message);
        return false;
    }
    m_edit->setPlainText(qt(*contents));
    adopt({QFileInfo(path).absoluteFilePath(), {}});
    return true;
}

bool GrammarPage::openStored(const GrammarSources& sources)
{
    return replace({{}, sources}, sources.text);
}

bool GrammarPage::openDraft(const std::string& text)
{
    if (!replace({}, text))
        return false;
    m_edit->document()->setModified(true);
    return true;
}

void GrammarPage::offerRecovery() { }

void GrammarPage::setTrialPane(QWidget* pane)
{
    QWidget* editor = layout()->itemAt(0)->widget();
    layout()->addWidget(new Splitter("trial", Qt::Vertical, editor, pane, 45));
}

int GrammarPage::cursorLine() const
{
    return m_edit->textCursor().blockNumber() + 1;
}

bool GrammarPage::addCapture(const std::string& route, int line, const std::string& name, const std::string& source)
{
    const auto edits = captureEdits(text(), route, line, name, source);
    m_edit->apply(edits.value_or(Edits{}));
    return edits.has_value();
}

bool GrammarPage::declare(const std::string& route, const std::string& destination, bool accepted)
{
    const auto edits = declarationEdits(text(), route, destination, accepted);
    m_edit->apply(edits.value_or(Edits{}));
    return edits.has_value();
}

void GrammarPage::showCampaign(const Summary&, const std::map<std::string, int>&) { }

void GrammarPage::showCampaignFolder(const QString&) { }

void GrammarPage::clearCampaign() { }

bool GrammarPage::save()
{
    return m_origin.path.isEmpty() || isInstalledDemo(m_origin.path) ? saveAs() : saveTo(m_origin.path);
}

bool GrammarPage::saveAs()
{
    QFileDialog dialog(this, tr("Save Grammar As"), {}, tr(fileFilter));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("grammar");
    dialog.selectFile(isInstalledDemo(m_origin.path) ? QDir::home().filePath(m_origin.name()) : m_origin.path);
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().constFirst());
}

bool GrammarPage::mayDiscard()
{
    if (!isModified())
        return true;
    const auto answer = ask(this, tr("Unsaved Grammar"), tr("Save the changes to “%1”?").arg(m_origin.name()),
                            {QMessageBox::Discard, QMessageBox::Cancel, QMessageBox::Save}, tr("Discard"));
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

std::shared_ptr<const Grammar> GrammarPage::checkedGrammar()
{
    ParsedGrammar parsed = m_origin.parse(text());
    const auto error = std::ranges::find(parsed.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    analyse(); // a value file may have changed
    if (error == parsed.diagnostics.end())
        return std::make_shared<Grammar>(std::move(parsed.grammar));
    m_edit->goTo(error->span);
    return nullptr;
}

bool GrammarPage::showLine(int line, const GrammarSources& ran)
{
    const QString wanted = qt(ran.text).split('\n').value(line - 1);
    const QStringList lines = qt(text()).split('\n');
    std::optional<int> nearest;
    for (int number = 1; number <= lines.size(); ++number) {
        if (lines[number - 1] == wanted && (!nearest || std::abs(number - line) < std::abs(*nearest - line)))
            nearest = number;
    }
    if (!nearest && !openStored(ran))
        return false;
    m_edit->goTo({nearest.value_or(line), 1, 0});
    return true;
}

bool GrammarPage::replace(GrammarOrigin origin, const std::string& text)
{
    if (!mayDiscard())
        return false;
    m_edit->setPlainText(qt(text));
    adopt(std::move(origin));
    return true;
}

bool GrammarPage::saveTo(const QString& path)
{
    if (const auto problem = m_origin.save(text(), path)) {
        showProblem(this, tr("Save Grammar"), problem->message);
        return false;
    }
    adopt({path, {}});
    return true;
}

void GrammarPage::adopt(GrammarOrigin origin)
{
    m_origin = std::move(origin);
    m_edit->document()->setModified(false);
    analyse();
    emit stateChanged();
}

void GrammarPage::analyse()
{
    if (m_parser.isBusy())
        return m_pause.start();
    m_pause.stop();
    m_parser.run([this, origin = m_origin, source = text(), seed = m_sampleSeed] {
        const auto parsed = std::make_shared<const ParsedGrammar>(origin.parse(source));
        return [this, source, parsed, sample = sampleRequests(*parsed, seed)] {
            if (source != text())
                return; // superseded, and the edit has asked for another parse
            m_edit->annotate(parsed->tokens, parsed->diagnostics);
            m_insight->display(*parsed, sample);
        };
    });
}

} // namespace basquin::ui
