#include "editor/CompletionPopup.h"

#include "common/Text.h"
#include "widgets/PlainText.h"
#include "widgets/Theme.h"

#include <QPlainTextEdit>
#include <QStandardItemModel>
#include <QTextBlock>
#include <QTreeView>

namespace basquin::ui {
namespace {

constexpr int maxChoices = 100;
constexpr int popupPadding = 30;

} // namespace

CompletionPopup::CompletionPopup(QPlainTextEdit* edit)
    : QCompleter(edit)
    , m_edit(edit)
{
    auto* list = new QTreeView;
    list->setAccessibleName(tr("Completions"));
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setFont(codeFont());
    setPopup(list);
    setCompletionMode(UnfilteredPopupCompletion);
    setMaxVisibleItems(10);
    setWidget(edit);
    connect(this, qOverload<const QString&>(&QCompleter::activated), this, &CompletionPopup::insert);
}

void CompletionPopup::offer(const Completions& completions)
{
    if (completions.choices.empty())
        return popup()->hide();
    m_typed = qt(completions.typed);
    const int rows = std::min(static_cast<int>(completions.choices.size()), maxChoices);
    const QColor muted = colourOf(Tone::Muted, m_edit->palette());
    qsizetype nameLength = 0;
    qsizetype detailLength = 0;
    // Made apart, since the completer looks at every row again whenever its model changes.
    auto* choices = new QStandardItemModel(this);
    for (int row = 0; row < rows; ++row) {
        const Completion& choice = completions.choices[static_cast<size_t>(row)];
        auto* name = new QStandardItem(qt(choice.text));
        auto* detail = new QStandardItem(qt(printable(choice.detail)));
        detail->setForeground(muted);
        nameLength = std::max(nameLength, name->text().size());
        detailLength = std::max(detailLength, detail->text().size());
        choices->appendRow({name, detail});
    }
    setModel(choices); // which deletes the last

    const QFontMetrics metrics = popup()->fontMetrics();
    const auto widthOf = [&](qsizetype length) { return static_cast<int>(length) * metrics.horizontalAdvance('0'); };
    static_cast<QTreeView*>(popup())->setColumnWidth(0, widthOf(nameLength) + popupPadding);
    QRect place = m_edit->cursorRect().translated(m_edit->viewport()->x() - widthOf(m_typed.size()), 0);
    place.setWidth(widthOf(nameLength + detailLength) + 2 * popupPadding);
    complete(place);
    popup()->setCurrentIndex(completionModel()->index(0, 0));
}

bool CompletionPopup::isOpen() const
{
    return popup()->isVisible();
}

bool CompletionPopup::wants(const QKeyEvent& key) const
{
    static const QList<int> keys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Backtab, Qt::Key_Escape};
    return isOpen() && keys.contains(key.key());
}

void CompletionPopup::insert(const QString& choice)
{
    QTextCursor cursor = m_edit->textCursor();
    const QString after = cursor.block().text().mid(cursor.positionInBlock());
    const int closed = choice.endsWith("}}") && after.startsWith("}}") ? 2
        : choice.endsWith('}') && after.startsWith('}')                ? 1
                                                                       : 0;
    const int position = cursor.position();
    cursor.setPosition(position - static_cast<int>(m_typed.size()));
    cursor.setPosition(position + closed, QTextCursor::KeepAnchor);
    cursor.insertText(choice);
    m_edit->setTextCursor(cursor);
}

} // namespace basquin::ui
