#pragma once

#include "model/Unit.h"

#include <array>
#include <string_view>

namespace basquin {

// What is measured of each request beside its latency. Each has the row of metricTable in the same place.
enum class Metric { Allocation, CpuTime };

struct MetricInfo {
    std::string_view source; // its figure in the valve's result
    double scale; // from that figure to the unit
    Unit unit;
    std::string_view key; // in summary.json
    std::string_view title;
    std::string_view peakTitle; // of a route's largest value
};

inline constexpr auto metricTable = std::to_array<MetricInfo>({
    {"bytes", 1, Unit::Bytes, "bytes", "Allocated", "Most allocated"},
    {"cpuNs", 1e-6, Unit::Milliseconds, "cpuMs", "CPU time", "Most CPU time"},
});

// One value for each row of the table.
template <typename T>
using PerMetric = std::array<T, metricTable.size()>;

constexpr size_t indexOf(Metric metric)
{
    return static_cast<size_t>(metric);
}

} // namespace basquin
