#include "detect/GrowthWatch.h"

#include "common/Counts.h"

#include "common/Text.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace basquin {
namespace {

constexpr size_t maxReadings = 256;
// Descriptors run out after a few thousand requests, which is less than a second.
constexpr int64_t firingsPerGlance = 256;

int64_t heapRise(const Gauges& from, const Gauges& to)
{
    return to.retainedBytes.value_or(0) - from.retainedBytes.value_or(0);
}

int64_t sampledIn(const Gauges& gauges, std::optional<int> route = {})
{
    int64_t bytes = 0;
    for (const Survivors& each : gauges.survivors)
        bytes += each.route == route.value_or(each.route) ? each.bytes : 0;
    return bytes;
}

} // namespace

int64_t headroomOf(const Gauges& collected)
{
    return collected.maxHeapBytes - collected.retainedBytes.value_or(collected.maxHeapBytes / 2);
}

void GrowthWatch::collected(const std::optional<Gauges>& gauges, Instant now)
{
    const auto pause = std::chrono::milliseconds(gauges ? gauges->pauseMs.value_or(0) : 0);
    m_nextCollection = now + std::max<Duration>(std::chrono::seconds(2), 50 * pause);
    const double allocated = std::exchange(m_allocated, 0);
    m_safeAllocation = std::numeric_limits<double>::infinity();
    if (!gauges)
        return;
    // At first, all that is allocated might be kept. From then on, the share that was kept last time is expected.
    const double keptShare =
        m_readings.empty() ? 1 : static_cast<double>(heapRise(m_readings.back(), *gauges)) / (allocated + 1);
    m_safeAllocation = static_cast<double>(std::max<int64_t>(headroomOf(*gauges), 16 << 20)) / 6
        / std::clamp(keptShare, 1.0 / 512, 1.0);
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

bool GrowthWatch::grewUnsampled() const
{
    constexpr int64_t leastBytes = 4 << 20;
    const Gauges& middle = m_readings[(m_readings.size() - 1) / 2];
    const Gauges& last = m_readings.back();
    const int64_t rise = heapRise(middle, last);
    return rise > leastBytes && rise > 2 * (sampledIn(last) - sampledIn(middle));
}

bool GrowthWatch::suspicious(bool ofHeapToo) const
{
    if (m_readings.size() < 2)
        return false;
    const Gauges& middle = m_readings[(m_readings.size() - 1) / 2];
    const Gauges& last = m_readings.back();
    // With two readings only, the later half is all of it, warm-up included.
    return (ofHeapToo && heapRise(middle, last) > (m_readings.size() == 2 ? 1024 : 256) * 1024) || classesRose()
        || descriptorsRose();
}

bool GrowthWatch::classesRose() const
{
    return m_readings.size() >= 2 && m_readings.back().classes - m_readings[(m_readings.size() - 1) / 2].classes > 16;
}

bool GrowthWatch::descriptorsRose() const
{
    return !m_readings.empty() && m_mostDescriptors - m_readings.front().descriptors.value_or(0) > 8;
}

bool GrowthWatch::opensDescriptors(int route) const
{
    return route < std::ssize(m_useByRoute) && m_useByRoute[static_cast<size_t>(route)][2] > 0;
}

bool GrowthWatch::keepsLoadingClasses(int route) const
{
    constexpr int64_t requestsOfWarmUp = 24;
    return m_requestsThatLoaded.contains(route) && m_requestsThatLoaded.at(route) > requestsOfWarmUp;
}

GrowthWatch::PerGauge GrowthWatch::growthSince(const Gauges& from) const
{
    const Gauges& last = m_readings.back();
    return {static_cast<double>(heapRise(from, last))
                / static_cast<double>(std::min<int64_t>(headroomOf(from) / 8 + 1, 256 << 20)),
            static_cast<double>(last.classes - from.classes) / 5000,
            static_cast<double>(m_mostDescriptors - from.descriptors.value_or(0))
                / static_cast<double>(std::min<int64_t>(last.maxDescriptors.value_or(1024) / 8, 1000))};
}

bool GrowthWatch::urgent() const
{
    return m_accountedFor && std::ranges::max(growthSince(*m_accountedFor)) > 1;
}

void GrowthWatch::fired(int route, const Measurement& cost)
{
    if (m_readings.empty())
        return; // the first pass is warm-up
    const PerGauge used{static_cast<double>(cost.bytes().value_or(0)), static_cast<double>(cost.classes),
                        static_cast<double>(cost.opened)};
    const auto index = static_cast<size_t>(route);
    m_useByRoute.resize(std::max(m_useByRoute.size(), index + 1));
    for (size_t gauge = 0; gauge < used.size(); ++gauge) {
        m_useByRoute[index].at(gauge) += used.at(gauge);
        m_totalUse.at(gauge) += used.at(gauge);
    }
    m_allocated += used[0];
    if (cost.classes > 0)
        ++m_requestsThatLoaded[route];
}

double GrowthWatch::suspicionOf(int route) const
{
    if (route >= std::ssize(m_useByRoute))
        return 0;
    const PerGauge growth = growthSince(m_accountedFor.value_or(m_readings.front()));
    double score =
        std::max(0.0, growth[0]) * shareOf(sampledIn(m_readings.back(), route), sampledIn(m_readings.back()) + 1);
    for (size_t gauge = 0; gauge < growth.size(); ++gauge)
        score += std::max(0.0, growth.at(gauge)) * m_useByRoute[static_cast<size_t>(route)].at(gauge)
            / (m_totalUse.at(gauge) + 1);
    return score;
}

} // namespace basquin
