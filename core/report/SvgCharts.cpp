#include "report/SvgCharts.h"

#include "report/Wording.h"

#include <algorithm>
#include <cmath>

namespace basquin {
namespace {

constexpr double plotLeft = 50;
constexpr double plotRight = 484;
constexpr double plotTop = 10;
constexpr double plotBottom = 146;
constexpr double leastLogarithmic = 0.001;

// Round ticks that enclose the values, and where a value lies between the two ends.
struct Axis {
    std::vector<double> ticks;
    bool logarithmic = false;
    double from = 0;
    double to = 0;

    double place(double value) const
    {
        const auto scaled = [this](double v) { return logarithmic ? std::log10(std::max(v, leastLogarithmic)) : v; };
        return from
            + (to - from) * (scaled(value) - scaled(ticks.front())) / (scaled(ticks.back()) - scaled(ticks.front()));
    }
};

std::vector<double> linearTicks(double least, double most)
{
    least = std::min(least, 0.0);
    const double rough = (most > least ? most - least : 1) / 5;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> ticks{std::floor(least / step) * step};
    while (ticks.size() < 2 || ticks.back() < most - step / 50)
        ticks.push_back(ticks.back() + step);
    return ticks;
}

std::vector<double> logarithmicTicks(double least, double most)
{
    std::vector<double> ticks{std::pow(10, std::floor(std::log10(std::max(least, leastLogarithmic))))};
    while (ticks.size() < 2 || ticks.back() < most)
        ticks.push_back(ticks.back() * 10);
    return ticks;
}

std::string tickText(double value)
{
    return std::abs(value) >= 1000 ? withThousands(std::llround(value)) : upToDecimals(value, 4);
}

std::string point(double x, double y)
{
    return fixed(x, 1) + " " + fixed(y, 1);
}

Markup grid(const Axis& x, const Axis& y, const std::string& xUnit)
{
    Markup markup;
    for (const double tick : y.ticks) {
        markup += tagWith("path.grid", {{"d", "M" + point(plotLeft, y.place(tick)) + "H" + fixed(plotRight, 0)}})
            + tagWith("text.y", {{"x", fixed(plotLeft - 8, 0)}, {"y", fixed(y.place(tick) + 4, 1)}}, tickText(tick));
    }
    for (const double tick : x.ticks) {
        const bool last = tick == x.ticks.back();
        markup +=
            tagWith(last ? "text.y" : "text.x", {{"x", fixed(x.place(tick), 1)}, {"y", fixed(plotBottom + 18, 0)}},
                    tickText(tick) + (last ? " " + xUnit : ""));
    }
    return markup;
}

Markup line(const LineChart& chart, size_t index, const Axis& x, const Axis& y)
{
    std::string path;
    bool drawing = false;
    for (size_t i = 0; i < chart.xs.size(); ++i) {
        const auto& value = chart.series[index].values.at(i);
        const std::string here = value ? point(x.place(chart.xs[i]), y.place(*value)) : "";
        if (value) // a lone value is a dot, by the line's round ends
            path += drawing ? "L" + here : "M" + here + "h0";
        drawing = value.has_value();
    }
    return tagWith("path.line.series" + std::to_string(index) + (contains(path, "L") ? "" : ".dots"), {{"d", path}});
}

} // namespace

Markup chartFigure(const LineChart& chart)
{
    std::vector<double> values;
    Markup legend;
    for (size_t i = 0; i < chart.series.size(); ++i) {
        for (const auto& value : chart.series[i].values) {
            if (value)
                values.push_back(*value);
        }
        if (chart.series.size() > 1)
            legend += legendItem("series" + std::to_string(i), chart.series[i].name);
    }
    if (values.empty())
        return tag("figure.panel", tag("figcaption", tag("b", chart.title)) + tag("p.absent", notMeasured));

    const auto [least, most] = std::ranges::minmax(values);
    const Axis x{linearTicks(0, chart.xs.back()), false, plotLeft, plotRight};
    const Axis y{chart.logarithmic ? logarithmicTicks(least, most) : linearTicks(least, most), chart.logarithmic,
                 plotBottom, plotTop};
    Markup drawing = grid(x, y, chart.xUnit);
    for (size_t i = chart.series.size(); i-- > 0;)
        drawing += line(chart, i, x, y);
    const std::string label = chart.title + ", from " + tickText(least) + " to " + tickText(most) + " " + chart.unit;
    return tag(
        "figure.panel",
        tag("figcaption", tag("b", chart.title) + tag("span.muted", chart.unit) + tag("span.legend", legend))
            + tagWith("svg.chart", {{"viewBox", "0 0 490 170"}, {"role", "img"}, {"aria-label", label}}, drawing));
}

Markup bar(const std::vector<std::pair<std::string, double>>& segments)
{
    Markup rectangles;
    double start = 0;
    for (const auto& [colour, share] : segments) {
        if (!(share > 0))
            continue;
        const double width = std::max(100 * share, 0.6); // a little is not nothing
        rectangles += tagWith("rect." + colour,
                              {{"x", fixed(start, 2) + "%"}, {"width", fixed(width, 2) + "%"}, {"height", "100%"}});
        start += width;
    }
    return tagWith("svg.bar", {{"aria-hidden", "true"}}, rectangles);
}

Markup spansBar(const std::vector<std::pair<double, double>>& spans)
{
    Markup rectangles;
    for (const auto& [start, length] : spans)
        rectangles += tagWith("rect.series0",
                              {{"x", fixed(99 * start, 2) + "%"},
                               {"width", fixed(std::max(99 * length, 1.0), 2) + "%"},
                               {"height", "100%"}});
    return tagWith("svg.bar.spans", {{"aria-hidden", "true"}}, rectangles);
}

Markup legendItem(const std::string& colour, const std::string& label)
{
    return tag("span.key", tag("i." + colour, {}) + label);
}

} // namespace basquin
