#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace basquin {

using Counts = std::map<std::string, int64_t>;

// Equal counts stay in the order of their names.
inline std::vector<std::pair<std::string, int64_t>> largestFirst(const Counts& counts)
{
    std::vector<std::pair<std::string, int64_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
    return ranked;
}

template <typename Number>
double shareOf(Number part, Number whole)
{
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

} // namespace basquin
