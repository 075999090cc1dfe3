#include "editor/GrammarEdit.h"

#include "editor/GrammarHighlighter.h"
#include "widgets/PlainText.h"

#include <QPainter>
#include <QToolTip>

namespace basquin::ui {
namespace {

constexpr int gutterPadding = 10;
constexpr qsizetype maxMarks = 500;

Tone toneOf(const Diagnostic& diagnostic)
{
    return diagnostic.severity == Diagnostic::Severity::Error ? Tone::Error : Tone::Warning;
}

} // namespace

GrammarEdit::GrammarEdit()
    : m_highlighter(new GrammarHighlighter(document()))
{
    setAccessibleName(tr("Grammar"));
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &GrammarEdit::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &GrammarEdit::showMarks);
}

std::string GrammarEdit::text() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

void GrammarEdit::annotate(const std::vector<Token>& tokens, const std::vector<Diagnostic>& diagnostics)
{
    m_highlighter->setTokens(tokens);
    m_marks.clear();
    for (const Diagnostic& diagnostic : diagnostics) {
        if (m_marks.size() == maxMarks)
            break;
        QTextCursor range = rangeOf(diagnostic.span);
        if (!range.hasSelection()) // something is missing there, so mark what stands beside it
            range.movePosition(range.atBlockEnd() ? QTextCursor::Left : QTextCursor::Right, QTextCursor::KeepAnchor);
        m_marks.append({range, diagnostic});
    }
    showMarks();
}

void GrammarEdit::goTo(const Span& span)
{
    setTextCursor(rangeOf(span));
    centerCursor();
    setFocus();
}

void GrammarEdit::apply(Edits edits)
{
    std::ranges::stable_sort(edits, {},
                             [](const Replacement& edit) { return std::pair(edit.span.line, edit.span.column); });
    QTextCursor whole(document());
    whole.beginEditBlock();
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
        QTextCursor range = rangeOf(edit->span);
        if (edit->removesLine)
            range.select(QTextCursor::BlockUnderCursor);
        range.insertText(qt(edit->text));
    }
    whole.endEditBlock();
}

QTextCursor GrammarEdit::rangeOf(const Span& span) const
{
    const QTextBlock block = document()->findBlockByNumber(std::clamp(span.line, 1, blockCount()) - 1);
    QTextCursor range(block);
    range.setPosition(block.position() + offsetOfColumn(block.text(), span.column));
    range.setPosition(block.position() + offsetOfColumn(block.text(), span.column + span.length),
                      QTextCursor::KeepAnchor);
    return range;
}

bool GrammarEdit::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_gutter || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

bool GrammarEdit::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = cursorForPosition(help->pos()).position();
    QStringList messages;
    for (const auto& [range, diagnostic] : std::as_const(m_marks)) {
        if (range.selectionStart() <= position && position <= range.selectionEnd())
            messages << asSentence(diagnostic.message);
    }
    QToolTip::showText(help->globalPos(), plainToolTip(messages.join('\n')), this);
    return true;
}

void GrammarEdit::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void GrammarEdit::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->refreshColours();
        showMarks();
    }
}

void GrammarEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return QPlainTextEdit::keyPressEvent(event);
    // Indentation is what keeps a step in its sequence.
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const auto indentEnd = std::ranges::find_if_not(before, [](QChar c) { return c.isSpace(); });
    insertPlainText('\n' + (indentEnd == before.end() ? QString() : before.left(indentEnd - before.begin())));
    ensureCursorVisible();
}

void GrammarEdit::placeGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + 2 * gutterPadding;
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void GrammarEdit::paintGutter()
{
    QPainter painter(m_gutter);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_gutter->height())
            break;
        const QRectF cell(0, line.top(), m_gutter->width() - gutterPadding, fontMetrics().height());
        const auto mark = std::ranges::find_if(m_marks, [&](const Mark& one) { return one.range.block() == block; });
        painter.setPen(colourOf(block == textCursor().block() ? Tone::Normal : Tone::Muted, palette()));
        if (mark != m_marks.end()) {
            painter.setPen(colourOf(toneOf(mark->diagnostic), palette()));
            painter.fillRect(QRectF(1, cell.top(), 3, cell.height()), painter.pen().color());
        }
        painter.drawText(cell, Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

void GrammarEdit::showMarks()
{
    QTextEdit::ExtraSelection currentLine{textCursor(), {}};
    currentLine.cursor.clearSelection();
    currentLine.format.setBackground(tintOf(colourOf(Tone::Accent, palette()), 0.1F, palette()));
    currentLine.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections{currentLine};
    for (const auto& [range, diagnostic] : std::as_const(m_marks)) {
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colourOf(toneOf(diagnostic), palette()));
        format.setBackground(tintOf(format.underlineColor(), 0.14F, palette()));
        selections.append({range, format});
    }
    setExtraSelections(selections);
    m_gutter->update();
}

} // namespace basquin::ui
