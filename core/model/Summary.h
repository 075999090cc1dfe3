#pragma once

#include "common/Counts.h"
#include "model/Activity.h"
#include "model/Check.h"
#include "model/Histogram.h"
#include "model/Metric.h"
#include "model/Stack.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// A campaign's figures as summary.json has them; docs/formats.md describes each. An empty optional was not measured.
namespace basquin {

constexpr int campaignFormatVersion = 1;

// Each range's upper bound and how many values fell in it. A doubling has three ranges; empty ones are left out.
using Distribution = std::vector<std::pair<double, int64_t>>;

struct MeasurementCounts {
    int64_t received = 0;
    int64_t missed = 0;
    int64_t rejected = 0;
};

struct CoverageSummary {
    int64_t covered = 0;
    int64_t total = 0;
    int64_t atStart = 0;
    int classes = 0;
    std::vector<std::string> includes;

    double percent() const { return 100.0 * static_cast<double>(covered) / static_cast<double>(total); }
};

struct WriteCounts {
    int64_t accepted = 0;
    int64_t refused = 0;
    int64_t unknown = 0;
    bool guessed = false;
};

struct DestinationSummary {
    std::string destination;
    int64_t redirects = 0;
    int64_t accepted = 0;
    int64_t refused = 0;
    bool guessed = false;
    std::string sampleRequest;
    std::string sampleLocation;
};

// In the metric's unit.
struct MetricSummary {
    std::optional<double> mean;
    double max = 0;
    Distribution distribution;
};

struct RouteSummary {
    std::string route;
    int line = 0;
    int64_t requests = 0;
    Counts statuses;
    Counts failures;
    std::optional<Percentiles> latencyMs;
    std::vector<std::string> slowestInput;
    PerMetric<std::optional<MetricSummary>> metrics;
    std::vector<Operation> operations;
    std::optional<int64_t> newProbes;
    int64_t redirects = 0;
    Counts redirectTargets;
    std::vector<DestinationSummary> destinations;
    int64_t captureMisses = 0;
    std::optional<WriteCounts> writes; // empty for a read
    int64_t firings = 0; // requests, without redirect hops
    Counts unboundCaptures; // by name, the firings in which its own captures found nothing
    Distribution latencyDistributionMs;
    std::optional<int64_t> served; // the firings that the application did not turn away

    std::optional<double> peakOf(size_t metric) const
    {
        return metrics.at(metric) ? std::optional(metrics.at(metric)->max) : std::nullopt;
    }
};

// Redirects by what they meant. Those of reads are unknown.
struct RedirectCounts {
    int64_t accepted = 0;
    int64_t refused = 0;
    int64_t unknown = 0;
};

struct TimelinePoint {
    double seconds = 0; // the end of its period
    double requestsPerSecond = 0;
    std::optional<Percentiles> latencyMs;
    std::optional<int64_t> covered;
    std::optional<int64_t> threads;
    std::optional<int64_t> retainedBytes;
    RedirectCounts redirectsSoFar;
    std::optional<double> cpuShare; // of the JVM's cores
    std::optional<double> pausedShare;
    std::optional<int64_t> usedHeapBytes;
    std::optional<double> poolUsers;
    std::optional<double> poolWaiters;

    // The JVM's running totals, which the shares are worked out from. They are not stored.
    struct Totals {
        int64_t uptimeMs = 0;
        int64_t cpuMsOfACore = 0;
        int64_t pausedMs = 0;
    } totals;
};

struct ReplicaSummary {
    std::string name;
    std::string address;
    bool up = true;
    std::optional<int64_t> requests; // explore counts them
};

struct TargetSummary {
    std::string url;
    std::string application; // of a Tomcat that we launched
    std::string server;
    std::string java;
    std::string threadTracking;
    int restarts = 0;
    std::vector<ReplicaSummary> replicas; // empty when there is only one
};

struct MemorySummary {
    int64_t firstRetainedBytes = 0;
    int64_t lastRetainedBytes = 0;
    std::optional<int64_t> sessions;
    std::optional<int64_t> sessionBytes;
};

struct LimitStep {
    int users = 0;
    int64_t requests = 0;
    double requestsPerSecond = 0;
    std::optional<Percentiles> latencyMs;
    std::string broke; // a phrase; empty if it held the budgets
};

struct LimitSummary {
    std::vector<LimitStep> steps; // by users
    // The fastest step that held the budgets, if one did.
    std::optional<double> requestsPerSecond;
    std::optional<int> users;
    bool reached = false; // else throughput was still rising at the last step
    std::string saturated; // cpu, collection, lock, pool, workers, dependency or driver; empty if none is known
    std::string explanation;
};

struct LoadSummary {
    int concurrency = 0;
    int workers = 0;
    std::optional<double> rate;
    std::optional<bool> rateHeld;
    int64_t late = 0;
    int64_t unsent = 0;
    double driverCpuSeconds = 0;
    bool driverSaturated = false;
    Counts failuresBlamedOn;
    double warmUpSeconds = 0;
    std::optional<LimitSummary> limit;
    std::vector<SampledCall> calls;
};

// The legs of a resumed campaign before this one.
struct EarlierLegs {
    double elapsedSeconds = 0;
    int64_t iterations = 0;
    int64_t requests = 0;
};

// Where an exploration's time went, in seconds, summed over its replicas. The search takes the rest of elapsedSeconds.
struct TimeSpent {
    double serving = 0; // inside the application
    double measuring = 0; // the rest of each round trip
    double checking = 0; // forced collections, and replays that cannot wait for triage
    double resting = 0;
    double triage = 0; // after elapsedSeconds
};

// One of several drivers of a campaign.
struct Shard {
    int index = 0;
    int count = 1;
};

// What a login was seen to do.
struct LoginProof {
    enum class State { Unproved, Proved, Disproved };

    State state = State::Unproved;
    std::string reason; // a phrase
};

struct Summary {
    int formatVersion = campaignFormatVersion;
    CampaignMode mode = CampaignMode::Explore;
    CampaignState state = CampaignState::Starting;
    std::string startedAt;
    uint64_t seed = 1;
    TargetSummary target;

    double elapsedSeconds = 0;
    int64_t iterations = 0;
    int64_t requests = 0;
    std::optional<MeasurementCounts> measurements;
    std::optional<CoverageSummary> coverage;
    std::optional<Percentiles> latencyMs;
    int64_t redirects = 0;
    Counts redirectTargets;
    int64_t captureMisses = 0;
    WriteCounts writes;
    Counts statuses;
    Counts failures;
    int64_t corpusSize = 0;
    int64_t warmUpBreaches = 0;
    std::optional<TimeSpent> secondsSpent;
    std::optional<EarlierLegs> earlier;
    // By route, what its code reads and the grammar does not send.
    std::map<std::string, std::vector<std::string>> learnedParameters;
    std::map<std::string, std::vector<std::string>> learnedHeaders;
    std::optional<MemorySummary> memory;
    std::optional<LoadSummary> load;
    std::vector<RouteSummary> routes;
    std::vector<TimelinePoint> timeline;

    std::optional<LoginProof> login; // empty without one
    std::vector<std::string> retested; // the ids of an earlier campaign's findings that it began with
    Checks checks;
    std::optional<Check> whyNoCoverage;
    std::vector<std::string> warnings;
    std::optional<std::string> problem; // why there is no trustworthy result
    std::optional<int> exitCode;

    // For merging with other drivers' figures.
    std::string run;
    std::optional<Shard> shard;
    std::string latencyHistogram;
};

} // namespace basquin
