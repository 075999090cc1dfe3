#pragma once

#include "widgets/Scale.h"
#include "widgets/Theme.h"

#include <QWidget>

namespace basquin::ui {

// How many values fell in each range, with marks for values of note. Both axes are logarithmic, so that one outlier
// shows beside a million usual values.
class DistributionChart : public QWidget {
    Q_OBJECT

public:
    // Upper bounds, three to a doubling, and counts.
    using Ranges = std::vector<std::pair<double, int64_t>>;
    struct Mark {
        QString name;
        double value = 0;
        Tone tone = Tone::Muted;

        bool operator==(const Mark&) const = default;
    };

    explicit DistributionChart(const QString& name);

    void display(const Ranges& ranges, Scale::Unit unit, const QList<Mark>& marks);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF plotArea() const;
    double xOf(double value) const;
    QString textOf(const Mark& mark) const;

    Ranges m_ranges;
    QList<Mark> m_marks;
    Scale m_scale;
    QList<double> m_ticks;
};

} // namespace basquin::ui
