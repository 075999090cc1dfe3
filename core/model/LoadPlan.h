#pragma once

#include "model/Histogram.h"

#include <cstdint>
#include <optional>

namespace basquin {

// When requests are sent, counted from the start of the warm-up.
struct LoadPlan {
    // Virtual users, each with a connection and a cookie jar. With a rate, the most requests that may be in flight.
    std::optional<int> concurrency;
    std::optional<double> rate; // requests a second
    std::optional<int> workers; // threads
    Duration ramp{};
    std::optional<Duration> warmUp;
    bool findLimit = false; // the concurrency is then the most that is tried
    Duration step = std::chrono::seconds(5);

    int users() const { return concurrency.value_or(findLimit ? 256 : rate ? 64 : 8); }
    // The one given, or the default for a run of that length. A ramp is a warm-up that is meant to be seen, and a
    // number of requests is all that the target is to get.
    Duration warmUpFor(std::optional<Duration> duration, std::optional<int64_t> requests) const;
    // When the request with this index is due, at a fixed rate.
    Duration dueTime(int64_t index) const;
    // When this virtual user begins, at a fixed concurrency.
    Duration joinTime(int user) const { return ramp * user / users(); }
};

// What the figures of a load run must stay within.
struct LoadThresholds {
    std::optional<double> p50Ms;
    std::optional<double> p90Ms;
    std::optional<double> p999Ms;
    double errorShare = 0;
    double refusedShare = 0;
};

struct PercentileBudget {
    std::string name;
    double share = 0;
    double ms = 0;
};

// The lowest percentile first.
std::vector<PercentileBudget> percentileBudgets(const LoadThresholds& thresholds, double p99Ms);
// Of few requests, a high percentile is only the slowest one.
bool areEnoughOver(const Histogram& latency, double budgetMs);

} // namespace basquin
