#include "model/Spread.h"

#include <algorithm>
#include <cmath>

namespace basquin {
namespace {

constexpr double rangesPerDoubling = 3;
constexpr double smallest = 1.0 / 1024; // zero has no logarithm
constexpr int rangeOfZero = -30;

} // namespace

void Spread::add(double value, int64_t count)
{
    m_counts[value <= smallest ? rangeOfZero : static_cast<int>(std::ceil(std::log2(value) * rangesPerDoubling))] +=
        count;
}

void Spread::merge(const Spread& more)
{
    for (const auto& [range, count] : more.m_counts)
        m_counts[range] += count;
}

std::vector<std::pair<double, int64_t>> Spread::ranges() const
{
    std::vector<std::pair<double, int64_t>> ranges;
    ranges.reserve(m_counts.size());
    for (const auto& [range, count] : m_counts)
        ranges.emplace_back(std::exp2(range / rangesPerDoubling), count);
    return ranges;
}

} // namespace basquin
