#include "editor/CodeEdit.h"

#include "grammar/LineEdits.h"
#include "widgets/PlainText.h"

#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace basquin::ui {
namespace {

constexpr int gutterPadding = 10;

} // namespace

int offsetOfColumn(const QString& line, int column)
{
    int offset = 0;
    for (; column > 1 && offset < line.size(); --column)
        offset += line[offset].isHighSurrogate() ? 2 : 1;
    return std::min(offset, static_cast<int>(line.size()));
}

CodeEdit::CodeEdit(const QString& name)
{
    setAccessibleName(name);
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEdit::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, [this](const QRect& changed, int scrolled) {
        m_gutter->update(scrolled != 0 ? m_gutter->rect() : QRect(0, changed.y(), m_gutter->width(), changed.height()));
    });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEdit::showSelections);
}

std::string CodeEdit::text() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

Span CodeEdit::place() const
{
    const QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    return {cursor.blockNumber() + 1, static_cast<int>(before.toUcs4().size()) + 1, 0};
}

void CodeEdit::goTo(const Span& span)
{
    setTextCursor(rangeOf(span));
    centerCursor();
    setFocus();
}

void CodeEdit::apply(Edits edits)
{
    std::ranges::stable_sort(edits, {},
                             [](const Replacement& edit) { return std::pair(edit.span.line, edit.span.column); });
    QTextCursor whole = textCursor();
    whole.beginEditBlock();
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
        QTextCursor range = rangeOf(edit->span);
        if (edit->removesLine)
            range.select(QTextCursor::BlockUnderCursor);
        range.insertText(qt(edit->text));
    }
    whole.endEditBlock();
}

void CodeEdit::replaceText(const std::string& text)
{
    const Span before = place();
    QTextCursor whole(document());
    whole.select(QTextCursor::Document);
    whole.insertText(qt(text));
    setTextCursor(rangeOf(before));
}

void CodeEdit::toggleComment()
{
    const auto [first, last] = selectedLines();
    apply(commentEdits(text(), first, last));
}

std::pair<int, int> CodeEdit::selectedLines() const
{
    const QTextCursor cursor = textCursor();
    const int end = std::max(cursor.selectionStart(), cursor.selectionEnd() - 1); // not a line that it only touches
    return {document()->findBlock(cursor.selectionStart()).blockNumber() + 1,
            document()->findBlock(end).blockNumber() + 1};
}

QTextCursor CodeEdit::rangeOf(const Span& span) const
{
    const QTextBlock block = document()->findBlockByNumber(std::clamp(span.line, 1, blockCount()) - 1);
    QTextCursor range(block);
    range.setPosition(block.position() + offsetOfColumn(block.text(), span.column));
    range.setPosition(block.position() + offsetOfColumn(block.text(), span.column + span.length),
                      QTextCursor::KeepAnchor);
    return range;
}

bool CodeEdit::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_gutter)
        return QPlainTextEdit::eventFilter(watched, event);
    const auto lineAt = [this](const QPoint& point) { return cursorForPosition({0, point.y()}).blockNumber() + 1; };
    if (event->type() == QEvent::Paint) {
        paintGutter(static_cast<QPaintEvent*>(event)->rect());
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(marginTip(lineAt(help->pos()))), m_gutter);
    } else if (event->type() == QEvent::MouseButtonPress) {
        const QPoint point = static_cast<QMouseEvent*>(event)->pos();
        setTextCursor(rangeOf({lineAt(point), 1, 0}));
        if (point.x() < marginWidth())
            marginClicked(lineAt(point));
    } else {
        return false;
    }
    return true;
}

void CodeEdit::resizeEvent(QResizeEvent* event)
{
    const int cursorTop = cursorRect().top();
    QPlainTextEdit::resizeEvent(event);
    if (cursorTop >= event->size().height() && cursorTop < event->oldSize().height()) // a pane has opened over it
        centerCursor();
    placeGutter();
}

void CodeEdit::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        showSelections();
    else if (event->type() == QEvent::FontChange)
        placeGutter();
}

void CodeEdit::keyPressEvent(QKeyEvent* event)
{
    const int key = isReadOnly() ? 0 : event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        breakLine();
    else if (key == Qt::Key_Backtab || (key == Qt::Key_Tab && textCursor().hasSelection()))
        indent(key == Qt::Key_Backtab);
    else if (key == Qt::Key_Tab)
        insertPlainText("  ");
    else
        QPlainTextEdit::keyPressEvent(event);
}

// Indentation is what keeps a step in its sequence.
void CodeEdit::breakLine()
{
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const auto indentEnd = std::ranges::find_if_not(before, [](QChar c) { return c.isSpace(); });
    insertPlainText('\n' + (indentEnd == before.end() ? QString() : before.left(indentEnd - before.begin())));
    ensureCursorVisible();
}

void CodeEdit::indent(bool outwards)
{
    const auto [first, last] = selectedLines();
    Edits edits;
    for (int line = first; line <= last; ++line) {
        const QString text = document()->findBlockByNumber(line - 1).text();
        const int level = text.startsWith("  ") ? 2 : text.startsWith(' ') || text.startsWith('\t') ? 1 : 0;
        if (!text.isEmpty())
            edits.push_back({{line, 1, outwards ? level : 0}, outwards ? "" : "  "});
    }
    apply(edits);
}

void CodeEdit::placeGutter()
{
    const int width = marginWidth() + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99)))
        + 2 * gutterPadding;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
    m_gutter->update();
}

void CodeEdit::paintGutter(const QRect& stale)
{
    QPainter painter(m_gutter);
    const int margin = marginWidth();
    painter.fillRect(m_gutter->rect(), palette().base());
    painter.fillRect(0, 0, margin, m_gutter->height(), tintOf(colourOf(Tone::Normal, palette()), 0.04F, palette()));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > stale.bottom())
            break;
        if (top + fontMetrics().height() < stale.top())
            continue;
        const QRectF cell(margin, top, m_gutter->width() - margin - gutterPadding, fontMetrics().height());
        const auto alarm = alarmOn(block);
        painter.setPen(colourOf(alarm.value_or(block == textCursor().block() ? Tone::Normal : Tone::Muted), palette()));
        if (alarm)
            painter.fillRect(QRectF(margin + 1, top, 3, cell.height()), painter.pen().color());
        painter.drawText(cell, Qt::AlignRight, QString::number(block.blockNumber() + 1));
        painter.save();
        paintMargin(painter, block.blockNumber() + 1, {0, top, static_cast<double>(margin), cell.height()});
        painter.restore();
    }
}

void CodeEdit::showSelections()
{
    QTextEdit::ExtraSelection currentLine{textCursor(), {}};
    currentLine.cursor.clearSelection();
    currentLine.format.setBackground(tintOf(colourOf(Tone::Accent, palette()), isReadOnly() ? 0 : 0.1F, palette()));
    currentLine.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(QList{currentLine} + underlines());
}

} // namespace basquin::ui
