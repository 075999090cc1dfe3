#include "widgets/Scale.h"

#include "common/Text.h"

#include <cmath>

namespace basquin::ui {
namespace {

constexpr double smallest = 0.001; // zero has no logarithm

double roundStep(double least, Scale::Unit unit)
{
    if (unit == Scale::Unit::Bytes)
        return std::exp2(std::ceil(std::log2(least)));
    if (unit == Scale::Unit::Clock) {
        for (const double step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800}) {
            if (step >= least)
                return step;
        }
        return 3600 * std::ceil(least / 3600);
    }
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * decade >= least)
            return factor * decade;
    }
    return 10 * decade;
}

} // namespace

QList<double> Scale::ticks(double low, double high, int count) const
{
    if (unit == Scale::Unit::Percent)
        return {0, 50, 100};
    const double base = unit == Scale::Unit::Bytes ? 4 : 10;
    if (logarithmic)
        std::tie(low, high) = std::pair(placeOf(low) / std::log(base), placeOf(high) / std::log(base));
    const double least = std::max((high - low) / count, 1.0);
    const double step = logarithmic ? std::ceil(least) : roundStep(least, unit);
    const double first = std::floor(low / step);
    const int steps = static_cast<int>(std::clamp(std::ceil(high / step) - first, 1.0, count + 2.0));
    QList<double> values;
    for (int i = 0; i <= steps; ++i)
        values << (logarithmic ? std::pow(base, (first + i) * step) : (first + i) * step);
    return values;
}

double Scale::placeOf(double value) const
{
    return logarithmic ? std::log(std::max(value, unit == Scale::Unit::Bytes ? 1 : smallest)) : value;
}

QString Scale::textOf(double value) const
{
    switch (unit) {
    case Scale::Unit::Percent:
        return QString::number(value, 'f', 1) + '%';
    case Scale::Unit::Bytes:
        return QString::fromStdString(bytesText(value));
    case Scale::Unit::Milliseconds:
        return QString::fromStdString(millisecondsText(value));
    case Scale::Unit::Clock:
        return clockText(value);
    default:
        return value < 10 && value != std::round(value) ? QString::number(value, 'f', 1)
                                                        : QString::fromStdString(withThousands(std::llround(value)));
    }
}

QString Scale::tickTextOf(double value) const
{
    if (unit == Scale::Unit::Milliseconds)
        return value < 999 ? QString::number(value) + " ms" : QString::number(value / 1000) + " s";
    return textOf(value).replace(".0 ", " ").replace(".0%", "%");
}

QString clockText(double seconds)
{
    const auto whole = qRound64(seconds);
    const auto padded = [](qlonglong value) { return QString::number(value).rightJustified(2, '0'); };
    const QString start =
        whole < 3600 ? QString::number(whole / 60) : QString::number(whole / 3600) + ':' + padded(whole / 60 % 60);
    return start + ':' + padded(whole % 60);
}

} // namespace basquin::ui
