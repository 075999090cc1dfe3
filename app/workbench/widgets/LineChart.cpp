#include "widgets/LineChart.h"

#include "widgets/Ink.h"
#include "widgets/PlainText.h"
#include "widgets/Readout.h"

#include <QApplication>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMouseEvent>

namespace basquin::ui {

// Changes its labels only when it must, since laying them out is most of what a chart costs.
class Axis : public QCategoryAxis {
public:
    explicit Axis(Scale axisScale)
        : scale(axisScale)
    {
        setLabelsPosition(AxisLabelsPositionOnValue);
        setTruncateLabels(false);
        setLabelsFont(scaledFont(0.85));
        setLineVisible(false);
    }

    void span(double low, double high, int steps)
    {
        const QList<double> ticks = scale.ticks(low, high, steps);
        if (std::exchange(m_ticks, ticks) == ticks)
            return;
        for (const QString& label : categoriesLabels())
            remove(label);
        setRange(scale.placeOf(ticks.first()), scale.placeOf(ticks.last()));
        setStartValue(min() - 1);
        for (const double tick : ticks)
            append(scale.tickTextOf(tick), scale.placeOf(tick));
    }

    const Scale scale;

private:
    QList<double> m_ticks;
};

class Plot : public QChartView {
public:
    Plot(Scale acrossScale, Scale upScale)
        : across(new Axis(acrossScale))
        , up(new Axis(upScale))
    {
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setRenderHint(QPainter::Antialiasing);
        setInteractive(false);
        setMouseTracking(true);
        viewport()->setBackgroundRole(QPalette::Base);
        chart()->setBackgroundVisible(false);
        chart()->legend()->hide();
        chart()->layout()->setContentsMargins(0, 0, 0, 0);
        chart()->setMargins(
            {2, fontMetrics().height() / 2 + 1, fontMetrics().horizontalAdvance("000"), 0}); // for the last labels
        chart()->addAxis(across, Qt::AlignBottom);
        chart()->addAxis(up, Qt::AlignLeft);
        across->setGridLineVisible(false);
    }

    void draw(const QList<Line>& lines)
    {
        if (chart()->series().size() != lines.size()) {
            chart()->removeAllSeries();
            for (qsizetype i = 0; i < lines.size(); ++i) {
                auto* series = new QLineSeries;
                chart()->addSeries(series);
                series->attachAxis(across);
                series->attachAxis(up);
            }
        }
        for (qsizetype i = 0; i < lines.size(); ++i) {
            auto* series = static_cast<QLineSeries*>(chart()->series().at(i));
            QList<QPointF> points = lines[i].points;
            for (QPointF& point : points)
                point.setY(up->scale.placeOf(point.y()));
            series->setPen(QPen(fillOf(lines[i].tone, palette()), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::BevelJoin));
            series->setPointsVisible(points.size() == 1);
            series->replace(points);
        }
        for (Axis* axis : {across, up}) {
            axis->setLabelsFont(scaledFont(0.85));
            axis->setLabelsColor(colourOf(Tone::Muted, palette()));
            axis->setGridLineColor(tintOf(colourOf(Tone::Normal, palette()), 0.1F, palette()));
        }
    }

    Axis* const across;
    Axis* const up;
    std::function<void(std::optional<double>)> onHover;
    std::function<void(double, double)> onDragged;
    QList<ChartMark> marks;

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        if (onDragged && event->button() == Qt::LeftButton)
            m_dragStart = placeOf(*event);
    }

    void mouseMoveEvent(QMouseEvent* event) override { hover(placeOf(*event)); }
    void leaveEvent(QEvent*) override { hover(std::nullopt); }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        const double end = placeOf(*event);
        const double start = std::exchange(m_dragStart, std::nullopt).value_or(end);
        if (std::abs(end - start) >= QApplication::startDragDistance())
            onDragged(valueAt(std::min(start, end)), valueAt(std::max(start, end)));
        viewport()->update();
    }

    void drawForeground(QPainter* painter, const QRectF&) override
    {
        const QRectF area = chart()->plotArea();
        for (const ChartMark& mark : std::as_const(marks)) {
            if (mark.place < across->min() || mark.place > across->max() * 1.02)
                continue;
            const QPointF tip(xOf(mark), area.bottom() - markSize);
            painter->setPen(palette().color(QPalette::Base));
            painter->setBrush(fillOf(mark.tone, palette()));
            painter->drawPolygon(QPolygonF({tip, tip + QPointF(5, markSize + 1), tip + QPointF(-5, markSize + 1)}));
        }
        if (!m_pointer)
            return;
        QColor colour = colourOf(Tone::Accent, palette());
        colour.setAlphaF(m_dragStart ? 0.2F : 0.6F);
        const QRectF marked(QPointF(m_dragStart.value_or(*m_pointer + 1), area.top()),
                            QPointF(*m_pointer, area.bottom()));
        painter->fillRect(marked.normalized(), colour);
    }

private:
    static constexpr double markSize = 8;

    double xOf(const ChartMark& mark) const
    {
        return chart()->mapToPosition({std::min(mark.place, across->max()), 0}).x();
    }

    double placeOf(const QMouseEvent& event) const
    {
        const QRectF area = chart()->plotArea();
        return std::min(std::max(event.position().x(), area.left()), area.right());
    }

    double valueAt(double x) const { return chart()->mapToValue({x, 0}).x(); }

    void hover(std::optional<double> x)
    {
        m_pointer = x;
        QStringList near;
        for (const ChartMark& mark : std::as_const(marks)) {
            if (x && std::abs(xOf(mark) - *x) < markSize)
                near << mark.text;
        }
        setToolTip(plainToolTip(near.join('\n')));
        onHover(x ? std::optional(valueAt(*x)) : std::nullopt);
        viewport()->update();
    }

    std::optional<double> m_pointer;
    std::optional<double> m_dragStart;
};

LineChart::LineChart(const QString& title, Scale across, Scale up)
    : LineChart(title, new Plot(across, up))
{
}

LineChart::LineChart(const QString& title, Plot* plot)
    : Panel(title, plot)
    , m_plot(plot)
    , m_readout(new Readout)
{
    setAccessibleName(tr("%1 chart").arg(title));
    addBesideTitle(m_readout);
    m_plot->onHover = [this](std::optional<double> place) { readOut(place); };
}

void LineChart::setLines(const QList<Line>& lines, const QString& whyNone)
{
    const bool none = std::ranges::all_of(lines, [](const Line& line) { return line.points.isEmpty(); });
    showInstead(none ? whyNone : QString());
    if (std::exchange(m_lines, lines) != lines)
        redraw();
}

void LineChart::setRange(std::optional<Range> range)
{
    if (std::exchange(m_range, range) != range)
        redraw();
}

void LineChart::setMarks(const QList<ChartMark>& marks)
{
    if (std::exchange(m_plot->marks, marks) == marks)
        return;
    QStringList texts;
    for (const ChartMark& mark : marks)
        texts << mark.text;
    setAccessibleDescription(texts.join('\n'));
    m_plot->viewport()->update();
}

void LineChart::allowDragging()
{
    m_plot->onDragged = [this](double from, double to) { emit rangeDragged(from, to); };
}

void LineChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        QMetaObject::invokeMethod(this, &LineChart::redraw, Qt::QueuedConnection); // once the plot has it too
}

void LineChart::redraw()
{
    double end = 0;
    for (const Line& line : std::as_const(m_lines))
        end = std::max(end, line.points.isEmpty() ? 0 : line.points.last().x());
    m_plot->draw(m_lines);
    // A campaign runs a moment over its time, which should not cost the axis another step.
    const auto [from, to] = m_range.value_or(Range(0, end * 0.99));
    const bool isNarrow = isVisible() && width() < 14 * fontMetrics().height();
    m_plot->across->span(from, to, isNarrow ? 2 : 5);

    QList<double> shown;
    for (const Line& line : std::as_const(m_lines)) {
        for (const QPointF& point : line.points) {
            if (!m_range || (point.x() >= m_plot->across->min() && point.x() <= m_plot->across->max()))
                shown << point.y();
        }
    }
    if (!shown.isEmpty()) {
        const auto [low, high] = std::ranges::minmax(shown);
        m_plot->up->span(m_plot->up->scale.logarithmic ? low : std::min(low, 0.0), high * 1.02, 3);
    }
    readOut(std::nullopt);
}

void LineChart::readOut(std::optional<double> place)
{
    QList<Readout::Entry> entries;
    for (const Line& line : std::as_const(m_lines)) {
        if (line.points.isEmpty())
            continue;
        const auto distance = [&](const QPointF& point) { return std::abs(point.x() - *place); };
        const QPointF point = place ? std::ranges::min(line.points, {}, distance) : line.points.last();
        if (place && entries.isEmpty())
            entries.append({tr("at %1").arg(m_plot->across->scale.textOf(point.x()))});
        entries.append({(line.name + ' ' + m_plot->up->scale.textOf(point.y())).trimmed(), line.tone});
    }
    m_readout->setEntries(entries);
}

} // namespace basquin::ui
