#pragma once

#include "common/Counts.h"
#include "model/TargetStatus.h"

// Where the time of a stretch of load went inside the target, as the valve reports it.
namespace basquin {

// A lock, a pool, or the carriers of virtual threads.
struct Bottleneck {
    struct Wait {
        int route = -1;
        int64_t ms = 0;
    };

    std::string sort; // "lock", "pool" or "carriers"
    std::string name; // what a request waits for, such as "a ReentrantLock"
    std::vector<Wait> waits;
    int route = -1; // whose requests held it most
    int mostHolders = 0;
    std::string heldWhile;
    bool heldIdle = false;
    std::vector<WeightedStack> holders;
    std::vector<WeightedStack> waiters;
};

struct LoadProfile {
    struct Route {
        int route = -1;
        int64_t ms = 0;
        std::vector<WeightedStack> stacks;
    };

    int64_t ms = 0;
    int samples = 0;
    int workers = 0;
    int64_t fullMs = 0; // every worker or carrier was taken
    int64_t gcMs = 0;
    int cores = 1;
    std::optional<ProcessorUse> processors;
    std::vector<Route> routes;
    std::vector<Bottleneck> bottlenecks;
    Counts dependencies; // milliseconds, by address
    std::vector<SampledCall> calls;

    // Every worker or carrier was taken for most of the time, so requests also waited where the valve cannot see them.
    bool wasFull() const { return 2 * fullMs > ms; }
};

} // namespace basquin
