#pragma once

#include "model/Measurement.h"

#include <algorithm>

// The valve's replies about the target as a whole; docs/protocol.md describes each member.
namespace basquin {

struct Handshake {
    std::string pod;
    std::string server;
    std::string java;
    std::string threadTracking;
    std::optional<std::string> hooksUnavailable;
    std::optional<std::string> virtualThreadsUnavailable; // why those that the application starts are not followed
    bool allocation = false;
    bool jacoco = false;
    bool below = false; // queries, calls, waits, logging, resources and queues are seen
    std::optional<std::string> belowUnavailable;
    bool survivors = false;
    bool traces = false; // this campaign's requests can have their comparisons or steps noted
    bool attachedLate = false;
    std::vector<std::string> includes;
    int classes = 0;
    int unreadableClasses = 0;
    std::optional<int64_t> total;
    std::optional<int64_t> covered;
};

// What one route's requests allocated that a collection has left, from samples of one closeness.
struct Survivors {
    static constexpr int64_t huntIntervalBytes = 256;

    int route = -1;
    int64_t intervalBytes = 0;
    int64_t bytes = 0;
    int64_t steadyRequests = 0;
    int64_t steadyBytes = 0;
    int64_t leftBy = 0;
};

// The object that holds some of them.
struct Holder {
    struct Share {
        std::string name;
        int64_t bytes = 0;
    };

    int route = -1;
    std::string path;
    std::string item;
    std::string bound; // why it will not grow for ever; empty if nothing says so
    int64_t bytes = 0;
    int64_t requests = 0;
    int64_t leftBy = 0;
    std::vector<Share> classes;
    std::string fromRoot;

    double bytesPerRequest() const
    {
        return static_cast<double>(bytes) / static_cast<double>(std::max<int64_t>(1, requests));
    }
};

struct Gauges {
    int64_t threads = 0;
    std::optional<int64_t> descriptors;
    std::optional<int64_t> maxDescriptors;
    int64_t classes = 0;
    int64_t maxHeapBytes = 0;
    std::optional<int64_t> usedHeapBytes;
    int cores = 0;
    int64_t uptimeMs = 0;
    int64_t cpuMs = 0;
    int64_t gcMs = 0;
    std::optional<int64_t> retainedBytes;
    std::optional<int64_t> sessionBytes;
    std::optional<int64_t> sessions;
    std::optional<int64_t> pauseMs;
    std::vector<Survivors> survivors;
};

struct LeakSite {
    std::string kind;
    int route = -1;
    std::string requestId;
    std::string site;
    std::string name;
    Stack stack;
    int64_t created = 0;
    int64_t ended = 0;
    int64_t open = 0;
    int64_t overdue = 0;
    int64_t oldestMs = 0;
    bool pending = false;
    bool leaking = false;
    std::string resource;
    int64_t requests = 0;
    int64_t enough = 0;
    int64_t abandoned = 0;
    int64_t longestLifeMs = 0;
    bool scarce = false;
    bool drained = false;
};

// One route's part in a queue that has no bound.
struct Backlog {
    int queue = 0;
    std::string name;
    std::string item;
    bool consumed = false;
    int64_t depth = 0;
    int route = -1;
    std::string requestId;
    int64_t added = 0;
    std::string site;
    Stack stack;
};

struct Stall {
    std::string kind;
    std::string thread;
    std::string site;
    Stack stack;
    int route = -1;
    std::string requestId;
    bool inRequest = false;
    bool active = true;
    bool inherited = false;
    bool pending = false;
    int64_t ageMs = 0;
    int64_t lastedMs = 0;
    std::optional<double> coreShare;
    std::string waitsFor;
    std::string task;
    Stack handedAt;
    std::vector<WeightedStack> samples;
    std::vector<Stall> others;
    std::string drainedBy;
};

// Server errors under load, of one route and cause.
struct ErrorCount {
    int route = -1;
    int status = 0;
    std::string requestId;
    std::optional<Thrown> exception;
    int64_t count = 0;
    std::string drainedBy;
};

// What the in-process runner has made of its own readings.
struct GrowthTrend {
    bool judged = false;
    bool heapMeasured = false;
    std::string reason; // why it was not judged
    std::vector<std::pair<std::string, std::vector<std::pair<int64_t, int64_t>>>> curves; // by kind
};

// Running totals: the JVM's CPU time, its threads' wait for a core, and its machine's busy and whole time.
struct ProcessorUse {
    int64_t ownMs = 0;
    int64_t waitedMs = 0;
    int64_t busyMs = 0;
    int64_t capacityMs = 0;
};

// Requests that have something of a pool, and that wait for it, on average.
struct PoolUse {
    double users = 0;
    double waiters = 0;
};

struct TargetStatus {
    std::optional<int64_t> covered;
    Gauges gauges;
    std::vector<LeakSite> leaks;
    std::vector<Stall> stalls;
    std::vector<ErrorCount> faults;
    int64_t faultsDropped = 0;
    int64_t dropped = 0;
    std::optional<ProcessorUse> processors; // under load
    std::optional<GrowthTrend> trend;
    std::vector<Backlog> queues;
    std::string waitsInVain; // a request's id
    std::string hookFailure;
    std::optional<PoolUse> pools;
    bool watched = false; // a request of ours is waiting to tell of stuck workers
};

} // namespace basquin
