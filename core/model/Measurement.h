#pragma once

#include "model/Activity.h"
#include "model/Metric.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the valve reports. The members have the protocol's names; an empty optional was not measured.
namespace basquin {

struct Thrown {
    std::string type;
    std::string message;
    std::string site;
    Stack stack;
};

// What a request's code was seen to look for.
struct Hints {
    std::vector<std::string> parameters;
    std::vector<std::string> headers;
    std::vector<std::string> compared;
    std::vector<std::string> mentioned;
    std::vector<int64_t> numbers;
    std::map<std::string, std::vector<int>> lines; // that it was first to reach, by file, such as "shop/Cart.java"

    struct Comparison {
        int64_t site = 0;
        std::string test; // as docs/protocol.md lists them
        std::string left;
        std::string right; // several have line breaks between them
    };
    std::vector<Comparison> comparisons; // only when the request was traced
};

struct Measurement {
    int64_t ns = 0;
    PerMetric<std::optional<int64_t>> figures;
    std::optional<int64_t> newProbes;
    int64_t gcMs = 0;
    int64_t starvedMs = 0;
    int64_t classes = 0;
    int64_t threads = 0;
    int64_t executors = 0;
    int64_t tasks = 0;
    int64_t opened = 0;
    int64_t rareProbe = 0;
    int64_t rareHits = 0;
    int64_t logLines = 0;
    int64_t traces = 0;
    int64_t traceBytes = 0;
    int64_t held = 0;
    int64_t queued = 0;
    int64_t rounds = 0; // only when its steps were counted
    bool async = false;
    std::string drainedBy;
    std::vector<Operation> operations; // only when they are news, or may be a fault
    std::optional<RequestTimeline> timeline;
    std::optional<Hints> hints;
    std::optional<Thrown> exception;
    std::vector<WeightedStack> samples;
    std::vector<WeightedStack> sites;

    std::optional<int64_t> bytes() const { return figures[indexOf(Metric::Allocation)]; }
    std::optional<int64_t> cpuNs() const { return figures[indexOf(Metric::CpuTime)]; }
    int64_t countOf(Metric metric) const { return figures.at(indexOf(metric)).value_or(0); }
    // In the unit of that row of metricTable.
    std::optional<double> amount(size_t metric) const
    {
        const auto& figure = figures.at(metric);
        return figure ? std::optional(static_cast<double>(*figure) * metricTable.at(metric).scale) : std::nullopt;
    }
    double latencyMs() const { return static_cast<double>(ns) / 1e6; }
    // Without its wait for cores that other processes had.
    double ownLatencyMs() const { return latencyMs() - static_cast<double>(starvedMs); }
    double latencyWithoutGcMs() const { return ownLatencyMs() - static_cast<double>(gcMs); }
};

// The figures that are zero when the valve leaves them out, by their names in the protocol.
using MeasurementCountMembers = std::map<std::string_view, int64_t Measurement::*>;
const MeasurementCountMembers& measurementCounts();

// Reads X-Basquin-Cost. Empty when it is damaged, or says that there is more to fetch.
std::optional<Measurement> parseCostHeader(std::string_view header);

} // namespace basquin
