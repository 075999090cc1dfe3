#pragma once

#include "model/Kind.h"
#include "model/KnownFaults.h"

#include <map>
#include <set>
#include <string>

namespace basquin {

// What counts as a finding, and what then happens.
struct Policy {
    enum class Mode { Soft, Hard, Off };

    static constexpr double defaultLatencyMs = 1000;
    static constexpr double defaultHeapKb = 64 * 1024;

    // As the user gave them. A target that cannot measure a budget that was given leaves its check incomplete.
    std::optional<double> latencyMs;
    std::optional<double> heapKb;
    // How many threads one request may leave running; none, unless given.
    std::optional<int> threads;
    double coldStartMs = 500;
    std::map<Kind, Mode> modes;
    KnownFaults known; // they are recorded, but neither stop nor fail the run

    double latencyBudgetMs() const { return latencyMs.value_or(defaultLatencyMs); }
    double heapBudgetKb() const { return heapKb.value_or(defaultHeapKb); }
    Mode modeOf(Kind kind) const { return modes.contains(kind) ? modes.at(kind) : Mode::Soft; }
    bool isHard(Kind kind) const { return modeOf(kind) == Mode::Hard; }
    bool watches(Kind kind) const { return modeOf(kind) != Mode::Off; }
};

} // namespace basquin
