#include "triage/GrowthWatch.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxReadings = 256;

int64_t heapRise(const Gauges& from, const Gauges& to)
{
    return to.retainedBytes.value_or(0) - from.retainedBytes.value_or(0);
}

} // namespace

void GrowthWatch::collected(const std::optional<Gauges>& gauges, Instant now)
{
    const auto pause = std::chrono::milliseconds(gauges ? gauges->pauseMs.value_or(0) : 0);
    m_nextCollection = now + std::max<Duration>(std::chrono::seconds(2), 50 * pause);
    if (!gauges)
        return;
    if (m_readings.size() == maxReadings) {
        for (size_t i = 0; i < maxReadings / 2; ++i)
            m_readings[i] = m_readings[2 * i];
        m_readings.resize(maxReadings / 2);
    }
    m_readings.push_back(*gauges);
    m_accountedFor = m_accountedFor.value_or(*gauges);
    glanced(*gauges);
}

void GrowthWatch::glanced(const Gauges& gauges)
{
    if (!m_readings.empty())
        m_mostDescriptors = std::max(m_mostDescriptors, gauges.descriptors.value_or(0));
}

void GrowthWatch::hunted()
{
    m_accountedFor.reset();
    m_mostDescriptors = 0;
    m_nextCollection = {};
}

bool GrowthWatch::suspicious() const
{
    if (m_readings.size() < 2)
        return false;
    const Gauges& middle = m_readings[(m_readings.size() - 1) / 2];
    const Gauges& last = m_readings.back();
    // With two readings only, the later half is all of it, warm-up included.
    return heapRise(middle, last) > (m_readings.size() == 2 ? 1024 : 256) * 1024 || last.classes - middle.classes > 16
        || m_mostDescriptors - m_readings.front().descriptors.value_or(0) > 8;
}

bool GrowthWatch::urgent() const
{
    if (!m_accountedFor)
        return false;
    const Gauges& last = m_readings.back();
    return heapRise(*m_accountedFor, last) > std::min<int64_t>(last.maxHeapBytes / 8, 128 << 20)
        || last.classes - m_accountedFor->classes > 5000
        || m_mostDescriptors - m_accountedFor->descriptors.value_or(0) > 500;
}

} // namespace basquin
