#pragma once

#include "model/Unit.h"

#include <array>
#include <string_view>

namespace basquin {

// What is measured of each request beside its latency. Each has the row of metricTable in the same place.
enum class Metric { Allocation, CpuTime, Statements, Rows, SqlTime, Calls, CallBytes, CallTime, WaitTime, Logged };

struct MetricInfo {
    // Whether tables of routes have a column for it.
    enum class Column { Always, IfAny, Never };

    std::string_view source; // its figure in the valve's result
    double scale; // from that figure to the unit
    Unit unit;
    std::string_view key; // in summary.json
    std::string_view title;
    std::string_view peakTitle; // of a route's largest value
    Column column = Column::Always;

    // It comes from the hooks below the request, and is zero for most routes.
    constexpr bool isBelow() const { return column != Column::Always; }
};

inline constexpr auto metricTable = std::to_array<MetricInfo>({
    {"bytes", 1, Unit::Bytes, "bytes", "Allocated", "Most allocated"},
    {"cpuNs", 1e-6, Unit::Milliseconds, "cpuMs", "CPU time", "Most CPU time"},
    {"statements", 1, Unit::Count, "statements", "Statements", "Most SQL", MetricInfo::Column::IfAny},
    {"rows", 1, Unit::Count, "rows", "Rows read", "Most rows", MetricInfo::Column::Never},
    {"sqlNs", 1e-6, Unit::Milliseconds, "sqlMs", "SQL time", "Most SQL time", MetricInfo::Column::Never},
    {"calls", 1, Unit::Count, "calls", "Calls", "Most calls", MetricInfo::Column::IfAny},
    {"callBytes", 1, Unit::Bytes, "callBytes", "Call traffic", "Most call traffic", MetricInfo::Column::Never},
    {"callNs", 1e-6, Unit::Milliseconds, "callMs", "Call time", "Most call time", MetricInfo::Column::Never},
    {"waitNs", 1e-6, Unit::Milliseconds, "waitMs", "Waited", "Longest wait", MetricInfo::Column::IfAny},
    {"logged", 1, Unit::Bytes, "loggedBytes", "Logged", "Most logged", MetricInfo::Column::IfAny},
});

// One value for each row of the table.
template <typename T>
using PerMetric = std::array<T, metricTable.size()>;

// Given the largest value of any route.
inline bool deservesColumn(const MetricInfo& metric, double most)
{
    const double least = metric.unit == Unit::Milliseconds ? 5 : 1; // threads brush against each other all the time
    return metric.column == MetricInfo::Column::Always || (metric.column == MetricInfo::Column::IfAny && most >= least);
}

constexpr size_t indexOf(Metric metric)
{
    return static_cast<size_t>(metric);
}

} // namespace basquin
