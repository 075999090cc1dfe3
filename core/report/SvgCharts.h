#pragma once

#include "report/Markup.h"

namespace basquin {

struct LineChart {
    struct Series {
        std::string name;
        std::vector<std::optional<double>> values; // one for each x; the line breaks where there is none
    };

    std::string title;
    std::string unit;
    std::string xUnit;
    std::vector<double> xs; // rising
    std::vector<Series> series;
    bool logarithmic = false;
};

// A figure with its caption. It says "not measured" when there is no value.
Markup chartFigure(const LineChart& chart);

// A horizontal bar of segments, each with its class and its share of the full width.
Markup bar(const std::vector<std::pair<std::string, double>>& segments);
// The same of stretches, each with its start and its length.
Markup spansBar(const std::vector<std::pair<double, double>>& spans);
// The key to a segment or a series of that class.
Markup legendItem(const std::string& colour, const std::string& label);

} // namespace basquin
