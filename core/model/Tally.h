#pragma once

#include "model/Destinations.h"
#include "model/Failure.h"
#include "model/Histogram.h"
#include "model/Measurement.h"
#include "model/Recipe.h"

namespace basquin {

struct MetricTally {
    int64_t count = 0;
    double sum = 0;
    double max = 0;
    Spread spread;
};

// What came of one route's requests, redirect hops included.
struct RouteTally {
    bool write = false;
    int64_t firings = 0;
    int64_t requests = 0;
    std::map<int, int64_t> statuses;
    std::map<Failure, int64_t> failures;
    Histogram latency;
    std::optional<Recipe> slowest;
    int64_t captureMisses = 0;
    std::map<std::string, int64_t> unboundCaptures;

    Destinations destinations;
    int64_t accepted = 0;
    int64_t refused = 0;
    int64_t undecided = 0;
    bool guessed = false;

    int64_t served = 0;

    // Load only: those of `latency` that were sent before the route's first answer, and so waited for its warm-up.
    Histogram coldLatency;
    // Load only: the warm ones that were answered while other processes starved the target or the driver.
    Histogram starvedLatency;
    // Not under load.
    PerMetric<MetricTally> metrics;
    // Each as in the request that ran it most often.
    std::vector<Operation> operations;
    int64_t newProbes = 0;

    void add(const Measurement& cost);
    int64_t serverErrors() const;
    void merge(const RouteTally& more);
};

// A campaign's counts, for explore and load alike. Its size depends on the routes, not on the requests.
struct Tally {
    int64_t iterations = 0;
    int64_t served = 0; // steps, without the login's
    int64_t deniedAfterLogin = 0;
    std::vector<RouteTally> routes; // by route number
    Histogram recent; // since it was last cleared, for the timeline

    RouteTally& route(int number);
    // Adds the other's counts, and leaves it empty.
    void drain(Tally& other);
    RouteTally total() const;
};

} // namespace basquin
