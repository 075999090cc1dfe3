#include "triage/GrowthWatch.h"

#include <algorithm>
#include <numeric>

namespace basquin {
namespace {

constexpr size_t maxReadings = 256;
// Descriptors run out after a few thousand requests, which is less than a second.
constexpr int64_t firingsPerGlance = 256;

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

bool GrowthWatch::glanceDue()
{
    return ++m_firings % firingsPerGlance == 0;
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

GrowthWatch::PerGauge GrowthWatch::growthSince(const Gauges& from) const
{
    const Gauges& last = m_readings.back();
    return {static_cast<double>(heapRise(from, last))
                / static_cast<double>(std::min<int64_t>(last.maxHeapBytes / 8, 256 << 20)),
            static_cast<double>(last.classes - from.classes) / 5000,
            static_cast<double>(m_mostDescriptors - from.descriptors.value_or(0))
                / static_cast<double>(std::min<int64_t>(last.maxDescriptors.value_or(1024) / 8, 1000))};
}

bool GrowthWatch::urgent() const
{
    return m_accountedFor && std::ranges::max(growthSince(*m_accountedFor)) > 1;
}

void GrowthWatch::fired(size_t entry, const Measurement& cost)
{
    if (m_readings.empty())
        return; // the first pass is warm-up
    m_useByEntry.resize(std::max(m_useByEntry.size(), entry + 1));
    PerGauge& use = m_useByEntry[entry];
    use[0] += static_cast<double>(cost.bytes.value_or(0));
    use[1] += static_cast<double>(cost.classes);
    use[2] += static_cast<double>(cost.opened);
}

std::vector<size_t> GrowthWatch::suspects(size_t entryCount) const
{
    std::vector<double> scores(entryCount);
    const PerGauge growth = m_readings.empty() ? PerGauge() : growthSince(m_accountedFor.value_or(m_readings.front()));
    for (size_t gauge = 0; gauge < growth.size(); ++gauge) {
        double total = 1;
        for (const PerGauge& use : m_useByEntry)
            total += use.at(gauge);
        for (size_t entry = 0; entry < m_useByEntry.size(); ++entry)
            scores[entry] += std::max(0.0, growth.at(gauge)) * m_useByEntry[entry].at(gauge) / total;
    }
    std::vector<size_t> entries(entryCount);
    std::iota(entries.begin(), entries.end(), size_t{0});
    std::stable_sort(entries.begin(), entries.end(), [&](size_t a, size_t b) { return scores[a] > scores[b]; });
    return entries;
}

} // namespace basquin
