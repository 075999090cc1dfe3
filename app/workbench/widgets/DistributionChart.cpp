#include "widgets/DistributionChart.h"

#include "widgets/Ink.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace basquin::ui {
namespace {

double lowerBoundOf(double upperBound)
{
    return upperBound / std::cbrt(2.0);
}

} // namespace

DistributionChart::DistributionChart(const QString& name)
{
    setAccessibleName(name);
    setFont(scaledFont(0.85));
    setMinimumHeight(6 * fontMetrics().height());
}

void DistributionChart::display(const Ranges& ranges, Scale::Unit unit, const QList<Mark>& marks)
{
    if (ranges == m_ranges && marks == m_marks && unit == m_scale.unit)
        return;
    m_ranges = ranges;
    m_marks = marks;
    m_scale = {unit, true};
    update();
    if (ranges.empty())
        return setAccessibleDescription({});
    double low = lowerBoundOf(ranges.front().first);
    double high = ranges.back().first;
    QStringList texts;
    for (const Mark& mark : marks) {
        low = std::min(low, mark.value);
        high = std::max(high, mark.value);
        texts << textOf(mark);
    }
    m_ticks = m_scale.ticks(low, high, 6);
    setAccessibleDescription(texts.join(", "));
}

bool DistributionChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (const auto& [bound, count] : m_ranges) {
        if (help->x() >= xOf(lowerBoundOf(bound)) && help->x() <= xOf(bound))
            text = tr("%1 from %2 to %3")
                       .arg(Scale().textOf(static_cast<double>(count)), m_scale.textOf(lowerBoundOf(bound)),
                            m_scale.textOf(bound));
    }
    QToolTip::showText(help->globalPos(), text, this);
    return true;
}

void DistributionChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(colourOf(Tone::Muted, palette()));
    if (m_ranges.empty()) {
        painter.setFont(scaledFont(1));
        return painter.drawText(rect(), Qt::AlignCenter, tr("Not measured."));
    }
    const QRectF area = plotArea();
    const int line = fontMetrics().height();
    double most = 10;
    for (const auto& [bound, count] : m_ranges)
        most = std::max(most, static_cast<double>(count));
    const auto yOf = [&](double count) {
        return area.bottom() - area.height() * std::log(2 * count) / std::log(2 * most);
    };

    double lastY = height() + line;
    for (int decade = 0; std::pow(10, decade) <= most; ++decade) {
        const double count = std::pow(10, decade);
        if (lastY - yOf(count) < line + 2)
            continue;
        lastY = yOf(count);
        painter.fillRect(QRectF(area.left(), lastY, area.width(), 1), tintOf(painter.pen().color(), 0.15F, palette()));
        painter.drawText(QRectF(0, lastY - line, area.left() - 6, 2 * line), Qt::AlignRight | Qt::AlignVCenter,
                         Scale().textOf(count));
    }
    for (const double tick : std::as_const(m_ticks))
        painter.drawText(QRectF(xOf(tick) - 50, area.bottom() + 4, 100, line), Qt::AlignCenter,
                         m_scale.tickTextOf(tick));
    painter.fillRect(QRectF(area.left(), area.bottom(), area.width(), 1), ruleColour(palette()));
    for (const auto& [bound, count] : m_ranges) {
        const double left = std::round(xOf(lowerBoundOf(bound)));
        const QPointF corner(std::max(left + 1, std::round(xOf(bound)) - 1), area.bottom());
        painter.fillRect(QRectF(QPointF(left, yOf(static_cast<double>(std::max<int64_t>(count, 1)))), corner),
                         tintOf(fillOf(Tone::Accent, palette()), 0.75F, palette()));
    }

    for (const bool texts : {false, true}) { // the texts last, over any other mark's line
        double top = 4;
        for (const Mark& mark : std::as_const(m_marks)) {
            const double x = std::round(xOf(mark.value));
            const double length = fontMetrics().horizontalAdvance(textOf(mark)) + 6;
            const QRectF box(x + length + 2 > width() ? x - length : x + 2, top, length, line);
            painter.setPen(
                QPen(colourOf(mark.tone, palette()), 1, mark.tone == Tone::Muted ? Qt::DashLine : Qt::SolidLine));
            if (texts) {
                painter.fillRect(box, palette().base());
                painter.drawText(box, Qt::AlignCenter, textOf(mark));
            } else {
                painter.drawLine(QPointF(x, top), QPointF(x, area.bottom()));
            }
            top += line;
        }
    }
}

QRectF DistributionChart::plotArea() const
{
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("0,000,000") + 6,
                                   static_cast<double>(m_marks.size() * line + 10), -2.2 * line, -line - 10);
}

double DistributionChart::xOf(double value) const
{
    const double first = m_scale.placeOf(m_ticks.first());
    const QRectF area = plotArea();
    return area.left() + area.width() * (m_scale.placeOf(value) - first) / (m_scale.placeOf(m_ticks.last()) - first);
}

QString DistributionChart::textOf(const Mark& mark) const
{
    return mark.name + ' ' + m_scale.textOf(mark.value);
}

} // namespace basquin::ui
