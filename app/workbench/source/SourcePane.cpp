#include "source/SourcePane.h"

#include "source/OwnEditor.h"
#include "source/SourceEdit.h"
#include "widgets/EmptyState.h"
#include "widgets/PlainText.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>
#include <QTextBlock>

namespace basquin::ui {

std::map<int, double> costSharesIn(const std::string& file, const std::vector<WeightedStack>& profile)
{
    const std::string name = file.substr(file.rfind('/') + 1) + ":";
    std::map<int, double> shares;
    double whole = 0;
    for (const auto& [weight, stack] : profile) {
        std::set<int> lines; // a recursive call counts once
        for (const std::string& frame : stack) {
            if (const auto place = contains(frame, name) ? placeOfFrame(frame) : std::nullopt;
                place && place->file == file)
                lines.insert(place->line);
        }
        for (const int line : lines)
            shares[line] += static_cast<double>(weight);
        whole += static_cast<double>(weight);
    }
    for (auto& [line, share] : shares)
        share /= std::max(whole, 1.0);
    return shares;
}

SourcePane::SourcePane(const QString& name)
    : m_name(new Label({}, Tone::Muted))
    , m_changed(makeHint(tr("This file has changed since the campaign began, so its lines may have moved.")))
    , m_open(new QPushButton(tr("Open in Editor")))
    , m_edit(new SourceEdit(name))
    , m_empty(new EmptyState)
{
    setAccessibleName(tr("%1 pane").arg(name));
    m_name->setAccessibleName(tr("%1 file").arg(name));
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_changed->setTone(Tone::Warning);
    m_changed->setIndent(6);
    auto* choose = new QAction(this);
    m_empty->addButton(tr("Choose a Source Folder…"), choose);

    auto* head = new QHBoxLayout;
    head->setContentsMargins(6, 2, 2, 0);
    head->addWidget(m_name, 1);
    head->addWidget(m_open);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    column->addLayout(head);
    column->addWidget(m_changed);
    column->addWidget(m_edit, 1);
    addWidget(page);
    addWidget(m_empty);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    connect(choose, &QAction::triggered, this, &SourcePane::folderWanted);
    connect(m_open, &QPushButton::clicked, this, [this] { openInOwnEditor(this, m_path, m_edit->place().line); });
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, [this] { emit lineChosen(m_edit->place().line); });
}

bool SourcePane::explain(const QString& title, const QString& text)
{
    m_path.clear();
    m_empty->setMessage(title, text);
    m_empty->findChild<QPushButton*>()->setVisible(m_subject->code && m_subject->place);
    setCurrentWidget(m_empty);
    return false;
}

bool SourcePane::display(const Subject& subject)
{
    const auto before = std::exchange(m_subject, subject);
    if (before == subject)
        return currentWidget() != m_empty;
    if (!subject.place)
        return explain(tr("No line"), tr("No source line is known for this."));
    if (!subject.code)
        return explain(tr("Looking for the source…"), {});
    const auto& [file, line] = *subject.place;
    const SourceFile* source = subject.code->sources.find(file);
    if (!source)
        return explain(tr("No source"), tr("%1 is in none of the source folders and jars.").arg(qt(printable(file))));

    const QSignalBlocker quiet(this);
    if (m_path.isEmpty() || before->code != subject.code || before->place->file != file) {
        const auto text = source->read();
        if (!text)
            return explain(tr("No source"), asSentence(text.problem().message));
        m_edit->setPlainText(qt(*text));
    }
    m_path = qt(source->path);
    m_name->setText(qt(printable(file.substr(file.rfind('/') + 1)))
                    + (line > 0 ? ':' + QString::number(line) : QString()));
    m_name->setToolTip(plainToolTip(qt(source->name())));
    m_open->setVisible(source->entry.empty());
    const auto started = QDateTime::fromString(qt(subject.startedAt), Qt::ISODate);
    m_changed->setVisible(line > m_edit->blockCount()
                          || (started.isValid() && QFileInfo(m_path).lastModified() > started.addSecs(1)));
    const auto& coverage = subject.code->coverage;
    m_edit->annotate(
        {coverage && coverage->lines.contains(file) ? coverage->lines.at(file) : std::map<int, LineCoverage>(),
         subject.costShares, subject.costName, line});
    setCurrentIndex(0);
    m_edit->setTextCursor(
        QTextCursor(m_edit->document()->findBlockByNumber(std::clamp(line, 1, m_edit->blockCount()) - 1)));
    m_edit->centerCursor();
    return true;
}

} // namespace basquin::ui
