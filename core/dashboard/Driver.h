#pragma once

#include "fleet/Probes.h"
#include "model/Finding.h"
#include "model/Histogram.h"
#include "model/Summary.h"

namespace basquin {

// What the dashboard knows of one driver's run.
struct Driver {
    std::string campaign;
    // The run of the first driver that it worked beside. A campaign id that is used again begins another round.
    std::string round;
    int64_t sequence = 0;
    int64_t heardAtMs = 0;
    Summary summary;
    Histogram latency;
    std::optional<Probes> probes;
    std::optional<std::pair<int64_t, int64_t>> counted; // the round's probes, and the instructions that they came to
    std::map<std::string, Finding> findings;

    bool hasEnded() const { return summary.exitCode.has_value(); }
    bool isSilent(int64_t nowMs) const { return !hasEnded() && nowMs - heardAtMs > 30'000; }
};

using Round = std::vector<const Driver*>;

} // namespace basquin
