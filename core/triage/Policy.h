#pragma once

#include "triage/Kind.h"

#include <map>

namespace basquin {

// What counts as a finding, and what then happens.
struct Policy {
    enum class Mode { Soft, Hard, Off };

    // A budget that is not given is not evaluated.
    std::optional<double> latencyMs;
    std::optional<double> heapKb;
    // How many threads one request may leave running; none, unless given.
    std::optional<int> threads;
    double coldStartMs = 500;
    std::map<Kind, Mode> modes;

    Mode modeOf(Kind kind) const { return modes.contains(kind) ? modes.at(kind) : Mode::Soft; }
    bool watches(Kind kind) const { return modeOf(kind) != Mode::Off; }
};

} // namespace basquin
