#include "detect/BatchTrend.h"

#include <algorithm>

namespace basquin {

// One batch alone may have been a jump.
double BatchTrend::usualRate() const
{
    return m_batches.size() < 2 ? 0 : m_batches[(m_batches.size() - 1) / 2].rate;
}

double BatchTrend::surplus() const
{
    double jumps = 0;
    for (const Batch& batch : m_batches)
        jumps += batch.rate > 2 * usualRate() ? (batch.rate - usualRate()) * batch.firings : 0;
    return std::max(0.0, jumps - m_givenBack);
}

bool BatchTrend::goesOn(double rise, int64_t firings, double noise)
{
    const auto count = static_cast<double>(firings);
    const double least = std::max(noise, usualRate() * count / 4);
    if (rise > least) {
        const Batch batch{rise / count, count};
        m_batches.insert(std::ranges::upper_bound(m_batches, batch.rate, {}, &Batch::rate), batch);
        return true;
    }
    // A cache that is full stands still, so only a fall is taken for the end of a jump, and only once.
    if (rise >= -noise || m_givenBack > 0 || rise + surplus() <= least)
        return false;
    m_givenBack = usualRate() * count - rise;
    return true;
}

} // namespace basquin
