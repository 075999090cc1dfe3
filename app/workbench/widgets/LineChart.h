#pragma once

#include "widgets/Panel.h"
#include "widgets/Scale.h"

namespace basquin::ui {

class Plot;
class Readout;

struct Line {
    QString name;
    Tone tone = Tone::Accent;
    QList<QPointF> points; // from left to right

    bool operator==(const Line&) const = default;
};

// Something that happened at a place along a chart.
struct ChartMark {
    double place = 0;
    QString text;
    Tone tone = Tone::Error;

    bool operator==(const ChartMark&) const = default;
};

// A titled chart. Its legend reads out the latest values, or those under the pointer. Qt Charts takes its texts for
// HTML, so it is given only numbers.
class LineChart : public Panel {
    Q_OBJECT

public:
    using Range = std::pair<double, double>;

    LineChart(const QString& title, Scale across, Scale up);

    // With no point in any line, it shows `whyNone` instead.
    void setLines(const QList<Line>& lines, const QString& whyNone);
    void setRange(std::optional<Range> range);
    void setMarks(const QList<ChartMark>& marks);
    // Lets the user drag out a range, which is only reported.
    void allowDragging();

signals:
    void rangeDragged(double from, double to);

protected:
    void changeEvent(QEvent* event) override;

private:
    LineChart(const QString& title, Plot* plot);
    void redraw();
    void readOut(std::optional<double> place);

    QList<Line> m_lines;
    std::optional<Range> m_range;
    Plot* m_plot;
    Readout* m_readout;
};

} // namespace basquin::ui
