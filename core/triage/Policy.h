#pragma once

#include "triage/Kind.h"

#include <map>
#include <set>
#include <string>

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
    // The ids of findings that are recorded, but neither stop nor fail the run.
    std::set<std::string> known;

    Mode modeOf(Kind kind) const { return modes.contains(kind) ? modes.at(kind) : Mode::Soft; }
    bool watches(Kind kind) const { return modeOf(kind) != Mode::Off; }
};

} // namespace basquin
