#pragma once

#include "common/Clock.h"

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
    Duration warmUp{};

    int users() const { return concurrency.value_or(rate ? 64 : 8); }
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

} // namespace basquin
