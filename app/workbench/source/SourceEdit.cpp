#include "source/SourceEdit.h"

#include "source/JavaHighlighter.h"
#include "widgets/Ink.h"

#include <QPainter>

namespace basquin::ui {

QString coverageWords(const LineCoverage& line)
{
    if (line.covered == 0 || line.isWhole())
        return line.covered == 0 ? QObject::tr("Never reached") : QObject::tr("Reached");
    return line.missedBranches == 0 ? QObject::tr("Reached in part")
                                    : QObject::tr("Reached, on %1 of its %2 branches")
                                          .arg(line.coveredBranches)
                                          .arg(line.coveredBranches + line.missedBranches);
}

SourceEdit::SourceEdit(const QString& name)
    : CodeEdit(name)
    , m_highlighter(new JavaHighlighter(document(), *this))
{
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
}

void SourceEdit::annotate(Notes notes)
{
    m_notes = std::move(notes);
    placeGutter();
    showSelections();
}

void SourceEdit::changeEvent(QEvent* event)
{
    CodeEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
}

// It had no height to centre its line in while it was hidden.
void SourceEdit::showEvent(QShowEvent* event)
{
    CodeEdit::showEvent(event);
    QMetaObject::invokeMethod(this, &QPlainTextEdit::centerCursor, Qt::QueuedConnection);
}

void SourceEdit::resizeEvent(QResizeEvent* event)
{
    CodeEdit::resizeEvent(event);
    if (std::abs(event->size().height() - event->oldSize().height()) > 3 * fontMetrics().height())
        centerCursor();
}

int SourceEdit::marginWidth() const
{
    return fontMetrics().horizontalAdvance('0')
        * ((m_notes.coverage.empty() ? 0 : 2) + (m_notes.costShares.empty() ? 0 : 5));
}

void SourceEdit::paintMargin(QPainter& painter, int line, const QRectF& cell) const
{
    const int markWidth = m_notes.coverage.empty() ? 0 : 2 * fontMetrics().horizontalAdvance('0');
    if (const auto found = m_notes.coverage.find(line); found != m_notes.coverage.end()) {
        const LineCoverage& coverage = found->second;
        const Tone tone = coverage.covered == 0 ? Tone::Error : coverage.isWhole() ? Tone::Good : Tone::Warning;
        const QRectF mark(cell.left(), cell.top(), markWidth, cell.height());
        painter.fillRect(mark, tintOf(fillOf(tone, palette()), 0.25F, palette()));
        painter.setPen(colourOf(tone, palette()));
        painter.drawText(mark, Qt::AlignCenter, tone == Tone::Error ? "✗" : tone == Tone::Good ? "✓" : "~");
    }
    if (const auto found = m_notes.costShares.find(line); found != m_notes.costShares.end()) {
        const QRectF figure = cell.adjusted(markWidth, 0, 0, 0);
        painter.fillRect(
            figure, tintOf(fillOf(Tone::Warning, palette()), static_cast<float>(0.1 + 0.5 * found->second), palette()));
        painter.setPen(colourOf(Tone::Normal, palette()));
        painter.drawText(figure.adjusted(0, 0, -3, 0), Qt::AlignRight | Qt::AlignVCenter,
                         found->second < 0.01 ? "<1%" : QString::number(qRound(100 * found->second)) + '%');
    }
}

QString SourceEdit::marginTip(int line) const
{
    QStringList parts;
    if (m_notes.coverage.contains(line))
        parts << coverageWords(m_notes.coverage.at(line));
    if (m_notes.costShares.contains(line))
        parts << tr("%1% of the sampled %2 was in this line, or in what it calls")
                     .arg(100 * m_notes.costShares.at(line), 0, 'f', 1)
                     .arg(m_notes.costName);
    return parts.join('\n');
}

QList<QTextEdit::ExtraSelection> SourceEdit::underlines() const
{
    if (m_notes.markedLine == 0)
        return {};
    QTextEdit::ExtraSelection marked{rangeOf({m_notes.markedLine, 1, 0}), {}};
    marked.format.setBackground(tintOf(fillOf(Tone::Accent, palette()), 0.22F, palette()));
    marked.format.setProperty(QTextFormat::FullWidthSelection, true);
    return {marked};
}

} // namespace basquin::ui
