#pragma once

#include "model/Recipe.h"

#include <map>

namespace basquin {

struct CorpusItem {
    int64_t id = 0;
    Recipe recipe;
    int64_t newProbes = 0;
    double latencyMs = 0; // of all its requests
    std::optional<double> cpuMs;
    std::optional<int64_t> bytes;
    int64_t operations = 0; // statements and outbound calls
    int64_t rows = 0;
    int64_t logged = 0;
    double waitMs = 0;
    std::map<std::string, std::set<int>> reached; // the lines that it was first to reach, by file

    // What load ranks by: a megabyte allocated weighs as a millisecond.
    double cost() const { return cpuMs.value_or(latencyMs) + static_cast<double>(bytes.value_or(0)) / (1 << 20); }
};

} // namespace basquin
