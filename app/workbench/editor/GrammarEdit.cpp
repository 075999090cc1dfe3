#include "editor/GrammarEdit.h"

#include "editor/CompletionPopup.h"
#include "editor/GrammarHighlighter.h"
#include "editor/HealthMargin.h"
#include "widgets/PlainText.h"

#include <QTextBlock>
#include <QToolTip>

namespace basquin::ui {
namespace {

constexpr qsizetype maxMarks = 500;

Tone toneOf(const Diagnostic& diagnostic)
{
    return diagnostic.severity == Diagnostic::Severity::Error ? Tone::Error : Tone::Warning;
}

} // namespace

GrammarEdit::GrammarEdit()
    : CodeEdit(tr("Grammar"))
    , m_highlighter(makeHighlighter(document()))
    , m_completions(new CompletionPopup(this))
{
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
    showSelections();
    placeGutter();
}

void GrammarEdit::showHealth(HealthByLine health)
{
    m_health = std::move(health);
    placeGutter();
}

void GrammarEdit::offerCompletions()
{
    const QTextCursor cursor = textCursor();
    const std::string start = cursor.block().text().left(cursor.positionInBlock()).toStdString();
    m_completions->offer(completionsAfter ? completionsAfter(cursor.blockNumber() + 1, start) : Completions());
}

bool GrammarEdit::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return CodeEdit::viewportEvent(event);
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

void GrammarEdit::changeEvent(QEvent* event)
{
    CodeEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->refreshColours();
}

void GrammarEdit::keyPressEvent(QKeyEvent* event)
{
    if (m_completions->wants(*event))
        return event->ignore();
    CodeEdit::keyPressEvent(event);
    const bool typed = !event->text().isEmpty() && event->text().front().isPrint() && !isReadOnly();
    if (typed || m_completions->isOpen())
        offerCompletions();
}

void GrammarEdit::mouseReleaseEvent(QMouseEvent* event)
{
    CodeEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::ControlModifier && !textCursor().hasSelection())
        emit definitionWanted();
}

int GrammarEdit::marginWidth() const
{
    return m_health.empty() ? 0 : healthMarginWidth();
}

void GrammarEdit::paintMargin(QPainter& painter, int line, const QRectF& cell) const
{
    if (const auto health = m_health.find(line); health != m_health.end())
        paintHealth(painter, cell, health->second, palette());
}

QString GrammarEdit::marginTip(int line) const
{
    return m_health.contains(line) ? healthText(m_health.at(line)) : QString();
}

void GrammarEdit::marginClicked(int line)
{
    if (m_health.contains(line))
        emit routeWanted(std::string(m_health.at(line).route));
}

std::optional<Tone> GrammarEdit::alarmOn(const QTextBlock& block) const
{
    const auto mark =
        std::ranges::find_if(m_marks, [&](const Mark& one) { return block.contains(one.range.position()); });
    return mark == m_marks.end() ? std::nullopt : std::optional(toneOf(mark->diagnostic));
}

QList<QTextEdit::ExtraSelection> GrammarEdit::underlines() const
{
    QList<QTextEdit::ExtraSelection> selections;
    for (const auto& [range, diagnostic] : m_marks) {
        QTextCharFormat format;
        format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colourOf(toneOf(diagnostic), palette()));
        format.setBackground(tintOf(format.underlineColor(), 0.14F, palette()));
        selections.append({range, format});
    }
    return selections;
}

} // namespace basquin::ui
