#include "editor/FindBar.h"

#include "widgets/Label.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace basquin::ui {

FindBar::FindBar(std::function<QPlainTextEdit&()> edit)
    : m_edit(std::move(edit))
    , m_wanted(new QLineEdit)
    , m_replacement(new QLineEdit)
    , m_matchCase(new QCheckBox(tr("Match case")))
    , m_outcome(new Label({}, Tone::Muted))
{
    for (const auto& [field, name] : {std::pair(m_wanted, tr("Find")), std::pair(m_replacement, tr("Replace with"))}) {
        field->setAccessibleName(name);
        field->setPlaceholderText(name);
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setColumnStretch(0, 1);
    const auto addButton = [&](const QString& text, int row, int column, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, act);
        grid->addWidget(button, row, column);
        return button;
    };
    grid->addWidget(m_wanted, 0, 0);
    grid->addWidget(m_replacement, 1, 0);
    grid->addWidget(m_outcome, 0, 1);
    grid->addWidget(m_matchCase, 0, 2);
    addButton(tr("Previous"), 0, 3, [this] { findAgain(true); });
    addButton(tr("Next"), 0, 4, [this] { findAgain(false); });
    addButton(tr("Close"), 0, 5, [this] { dismiss(); });
    m_replaceRow = {m_replacement, addButton(tr("Replace"), 1, 3, [this] { replaceOne(); }),
                    addButton(tr("Replace All"), 1, 4, [this] { replaceAll(); })};

    const auto findHere = [this] { findFrom(m_edit().textCursor().selectionStart(), false); };
    connect(m_wanted, &QLineEdit::textEdited, this, findHere);
    connect(m_matchCase, &QCheckBox::toggled, this, findHere);
    hide();
}

void FindBar::open(bool replacing)
{
    const QString selected = m_edit().textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        m_wanted->setText(selected);
    for (QWidget* part : std::as_const(m_replaceRow))
        part->setVisible(replacing);
    m_outcome->clear();
    show();
    m_wanted->setFocus();
    m_wanted->selectAll();
}

void FindBar::findAgain(bool backwards)
{
    const QTextCursor cursor = m_edit().textCursor();
    if (m_wanted->text().isEmpty())
        return open(false);
    findFrom(backwards ? cursor.selectionStart() : cursor.selectionEnd(), backwards);
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QWidget::keyPressEvent(event);
    else if (m_replacement->hasFocus())
        replaceOne();
    else
        findAgain(event->modifiers().testFlag(Qt::ShiftModifier));
}

QTextDocument::FindFlags FindBar::flags() const
{
    return QTextDocument::FindFlags().setFlag(QTextDocument::FindCaseSensitively, m_matchCase->isChecked());
}

void FindBar::findFrom(int position, bool backwards)
{
    const QTextDocument& document = *m_edit().document();
    const auto how = flags().setFlag(QTextDocument::FindBackward, backwards);
    QTextCursor found = document.find(m_wanted->text(), position, how);
    if (found.isNull())
        found = document.find(m_wanted->text(), backwards ? document.characterCount() - 1 : 0, how);
    if (!found.isNull())
        m_edit().setTextCursor(found);
    m_outcome->setText(found.isNull() && !m_wanted->text().isEmpty() ? tr("No match") : QString());
}

void FindBar::replaceOne()
{
    QTextCursor cursor = m_edit().textCursor();
    const auto sensitivity = m_matchCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    if (cursor.hasSelection() && cursor.selectedText().compare(m_wanted->text(), sensitivity) == 0)
        cursor.insertText(m_replacement->text());
    findAgain(false);
}

void FindBar::replaceAll()
{
    QTextDocument* document = m_edit().document();
    QTextCursor whole(document);
    int replaced = 0;
    whole.beginEditBlock();
    for (QTextCursor found = document->find(m_wanted->text(), 0, flags()); !found.isNull();
         found = document->find(m_wanted->text(), found, flags()), ++replaced)
        found.insertText(m_replacement->text());
    whole.endEditBlock();
    m_outcome->setText(tr("%1 replaced").arg(replaced));
}

void FindBar::dismiss()
{
    hide();
    m_edit().setFocus();
}

} // namespace basquin::ui
