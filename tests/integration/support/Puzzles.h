#pragma once

#include "support/Campaigns.h"

#include <array>

// What the two grammars of tests/apps/puzzles should lead to.
namespace basquin::test {

inline constexpr std::array locks{"path", "sum", "wrap", "square", "pattern", "json", "header", "chain"};
inline constexpr std::array growingPaths{"pairs", "table", "joined", "backtrack", "notes"};
inline constexpr std::array boundedPaths{"distinct", "sorted", "small-table", "word", "page", "capped", "count"};

inline bool hasOpened(const Results& results, const std::string& lock)
{
    return contains(jsonText(results.at("/findings")), "opened: " + lock);
}

// Null if there is none.
inline Json growthOn(const Results& results, const std::string& path)
{
    return results.finding("growing-cost", "GET /grow/" + path);
}

} // namespace basquin::test
