#pragma once

#include <QList>
#include <QString>

namespace basquin::ui {

// How a chart's axis reads.
struct Scale {
    enum class Unit { Count, Percent, Bytes, Milliseconds, Clock };

    Unit unit = Unit::Count;
    bool logarithmic = false;

    // Round values, about `count` steps of them, from at most `low` to at least `high`. There are at least two.
    QList<double> ticks(double low, double high, int count) const;
    // Proportional to the distance along the axis.
    double placeOf(double value) const;
    QString textOf(double value) const;
    // Shorter, since a tick is round.
    QString tickTextOf(double value) const;
};

// "1:05", or "2:01:05".
QString clockText(double seconds);

} // namespace basquin::ui
