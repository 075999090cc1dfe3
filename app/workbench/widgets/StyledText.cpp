#include "widgets/StyledText.h"

#include <QEvent>
#include <QScrollBar>

namespace basquin::ui {
namespace {

// Qt lays a paragraph out in one go, which would stall the window on a line of megabytes.
constexpr qsizetype maxCharacters = 20'000;

QTextCharFormat formatOf(const QFont& font, bool bold, const QColor& colour)
{
    QTextCharFormat format;
    format.setFont(font);
    format.setFontWeight(bold ? QFont::Bold : QFont::Normal);
    format.setForeground(colour);
    return format;
}

} // namespace

StyledText::StyledText(const QString& name)
{
    setAccessibleName(name);
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    viewport()->setAutoFillBackground(false);
    setOpenLinks(false);
    // A link's address is its paragraph's place, so no text is ever taken for a URL.
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& place) { emit linkChosen(m_paragraphs.value(place.path().toInt()).link); });
}

void StyledText::setParagraphs(const QList<Paragraph>& paragraphs)
{
    if (std::exchange(m_paragraphs, paragraphs) != paragraphs)
        rebuild();
}

void StyledText::scrollToStart()
{
    verticalScrollBar()->setValue(0);
    horizontalScrollBar()->setValue(0);
}

void StyledText::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        rebuild();
}

void StyledText::rebuild()
{
    using Style = Paragraph::Style;
    const int scrolled = verticalScrollBar()->value();
    clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    int place = 0;
    for (const auto& [text, style, tone, lead, link] : std::as_const(m_paragraphs)) {
        QTextBlockFormat block;
        block.setTopMargin(style == Style::Heading ? 12 : 3);
        if (place > 0)
            cursor.insertBlock(block);
        if (!lead.isEmpty())
            cursor.insertText(lead + "  ", formatOf(font(), true, colourOf(tone, palette())));
        QString shown = text.size() > maxCharacters ? text.left(maxCharacters) + "…" : text;
        QTextCharFormat format = formatOf(style == Style::Code || style == Style::StrongCode ? codeFont() : font(),
                                          style == Style::Heading || style == Style::StrongCode,
                                          colourOf(lead.isEmpty() ? tone : Tone::Normal, palette()));
        if (!link.isEmpty()) {
            format.setAnchor(true);
            format.setAnchorHref(QString::number(place));
            format.setUnderlineStyle(QTextCharFormat::DotLine);
        }
        cursor.insertText(shown.remove('\r').replace('\n', QChar::LineSeparator), format);
        ++place;
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace basquin::ui
