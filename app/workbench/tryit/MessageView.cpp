#include "tryit/MessageView.h"

#include "common/Text.h"
#include "widgets/PlainText.h"
#include "widgets/Theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextLayout>

namespace basquin::ui {
namespace {

constexpr int margin = 6;

QColor colourOf(MessageStyle style, const QPalette& palette)
{
    switch (style) {
    case MessageStyle::Name:
        return readableHue(275, palette);
    case MessageStyle::Tag:
        return colourOf(Tone::Accent, palette);
    case MessageStyle::Value:
        return colourOf(Tone::Good, palette);
    default:
        return colourOf(style == MessageStyle::Comment ? Tone::Muted : Tone::Normal, palette);
    }
}

QTextLine layOut(QTextLayout& layout)
{
    QTextOption leftToRight;
    leftToRight.setTextDirection(Qt::LeftToRight);
    layout.setTextOption(leftToRight);
    layout.beginLayout();
    const QTextLine line = layout.createLine();
    layout.endLayout();
    return line;
}

} // namespace

struct MessageView::Row {
    QString text;
    std::vector<size_t> positions; // of each UTF-16 unit, and of the end
};

MessageView::MessageView(const QString& name)
{
    setAccessibleName(name);
    setFont(codeFont());
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or its coming would change the wrapping that called for it
    viewport()->setCursor(Qt::IBeamCursor);
}

void MessageView::setMessage(const std::string& head, const std::string& body)
{
    m_text = head + body;
    m_bodyStart = head.size();
    m_styles = stylesOf(m_text, m_bodyStart);
    m_rowStarts = {0};
    verticalScrollBar()->setValue(0);
    m_columns = 0;
    wrap();
    select(0, 0);
}

std::string_view MessageView::selection() const
{
    return std::string_view(m_text).substr(selectionStart(), std::max(m_anchor, m_caret) - selectionStart());
}

bool MessageView::findFrom(size_t position, std::string_view wanted)
{
    const std::string haystack = lowered(m_text);
    size_t at = haystack.find(lowered(wanted), position);
    at = at == std::string::npos ? haystack.find(lowered(wanted)) : at;
    if (at != std::string::npos)
        select(at, at + wanted.size());
    return at != std::string::npos;
}

void MessageView::wrap()
{
    const qreal advance = QFontMetricsF(font()).horizontalAdvance('0');
    const int columns = std::max(16, static_cast<int>((viewport()->width() - 2 * margin) / advance));
    const size_t top = m_rowStarts.at(static_cast<size_t>(verticalScrollBar()->value()));
    if (std::exchange(m_columns, columns) != columns) {
        m_rowStarts = {0};
        int width = 0;
        for (size_t at = 0; at < m_text.size(); ++at) {
            const bool mayBeWide = static_cast<unsigned char>(m_text[at]) >= 0xe3;
            const bool overlong = at - m_rowStarts.back() > 4 * static_cast<size_t>(columns); // it is not UTF-8
            if (m_text[at] == '\n') {
                m_rowStarts.push_back(at + 1);
                width = 0;
            } else if ((!continuesCharacter(m_text[at]) || overlong) && m_text[at] != '\r') {
                width += mayBeWide ? 2 : 1;
                if (width > columns || overlong) {
                    m_rowStarts.push_back(at);
                    width = mayBeWide ? 2 : 1;
                }
            }
        }
    }
    const int visible = (viewport()->height() - margin) / fontMetrics().lineSpacing();
    verticalScrollBar()->setPageStep(visible);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_rowStarts.size()) - std::max(1, visible)));
    verticalScrollBar()->setValue(rowHolding(top));
}

MessageView::Row MessageView::rowAt(size_t index) const
{
    size_t end = index + 1 < m_rowStarts.size() ? m_rowStarts[index + 1] : m_text.size();
    while (end > m_rowStarts[index] && (m_text[end - 1] == '\n' || m_text[end - 1] == '\r'))
        --end;
    Row row;
    for (size_t at = m_rowStarts[index], next = 0; at < end; at = next) {
        for (next = at + 1; next < end && continuesCharacter(m_text[next]);)
            ++next;
        const bool control = static_cast<unsigned char>(m_text[at]) < ' ';
        row.text += control ? QString(m_text[at] == '\t' ? u' ' : u'·') : qt({&m_text[at], next - at});
        row.positions.resize(static_cast<size_t>(row.text.size()), at);
    }
    row.positions.push_back(end);
    return row;
}

int MessageView::rowHolding(size_t position) const
{
    return static_cast<int>(std::ranges::upper_bound(m_rowStarts, position) - m_rowStarts.begin()) - 1;
}

size_t MessageView::positionAt(const QPoint& point) const
{
    const int below = static_cast<int>(std::floor((point.y() - margin) / double(fontMetrics().lineSpacing())));
    const int index = std::clamp(verticalScrollBar()->value() + below, 0, static_cast<int>(m_rowStarts.size()) - 1);
    const Row row = rowAt(static_cast<size_t>(index));
    QTextLayout layout(row.text, font());
    return row.positions.at(static_cast<size_t>(layOut(layout).xToCursor(point.x() - margin)));
}

void MessageView::select(size_t anchor, size_t caret)
{
    m_anchor = anchor;
    m_caret = caret;
    QScrollBar* bar = verticalScrollBar();
    const int row = rowHolding(caret);
    const int beyond = std::max(bar->value() - row, row - bar->value() - bar->pageStep() + 1);
    if (beyond > 0) // a drag creeps on, and a search lands in the middle
        bar->setValue(beyond > 3 ? row - bar->pageStep() / 2 : bar->value() + (row < bar->value() ? -beyond : beyond));
    viewport()->update();
    emit selectionChanged();
}

void MessageView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const size_t from = selectionStart();
    const size_t to = from + selection().size();
    auto index = static_cast<size_t>(verticalScrollBar()->value());
    for (int y = margin; y < height() && index < m_rowStarts.size(); y += fontMetrics().lineSpacing(), ++index) {
        const Row row = rowAt(index);
        const auto lookAt = [&](int unit) {
            const size_t position = row.positions[static_cast<size_t>(unit)];
            return std::pair(m_styles[position], position >= from && position < to);
        };
        QList<QTextLayout::FormatRange> formats;
        for (int unit = 0; unit < row.text.size(); ++unit) {
            if (unit > 0 && lookAt(unit) == lookAt(unit - 1)) {
                ++formats.last().length;
                continue;
            }
            const auto [style, selected] = lookAt(unit);
            QTextCharFormat format;
            format.setForeground(selected ? palette().highlightedText() : QBrush(colourOf(style, palette())));
            format.setBackground(selected ? palette().highlight() : QBrush());
            format.setFontWeight(style == MessageStyle::Strong ? QFont::Bold : QFont::Normal);
            formats.append({unit, 1, format});
        }
        QTextLayout layout(row.text, font());
        layout.setFormats(formats);
        layOut(layout).draw(&painter, QPoint(margin, y));
    }
}

void MessageView::resizeEvent(QResizeEvent*)
{
    wrap();
}

void MessageView::mousePressEvent(QMouseEvent* event)
{
    const size_t position = positionAt(event->pos());
    if (event->button() == Qt::LeftButton)
        select(event->modifiers().testFlag(Qt::ShiftModifier) ? m_anchor : position, position);
}

void MessageView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        select(m_anchor, positionAt(event->pos()));
}

// Takes a whole value, up to its quotes, since that is what a capture is made from.
void MessageView::mouseDoubleClickEvent(QMouseEvent* event)
{
    constexpr std::string_view delimiters = "\"'<> \t\r\n,;&{}[]()";
    const size_t position = positionAt(event->pos());
    const size_t before = position == 0 ? std::string::npos : m_text.find_last_of(delimiters, position - 1);
    select(before + 1, std::min(m_text.find_first_of(delimiters, position), m_text.size()));
}

void MessageView::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        QGuiApplication::clipboard()->setText(qt(selection()));
    else if (event == QKeySequence::SelectAll)
        select(m_text.size(), 0);
    else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        verticalScrollBar()->setValue(event->key() == Qt::Key_Home ? 0 : verticalScrollBar()->maximum());
    else
        QAbstractScrollArea::keyPressEvent(event);
}

} // namespace basquin::ui
