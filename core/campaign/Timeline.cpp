#include "campaign/Timeline.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

constexpr size_t maxPoints = 360;

} // namespace

Histogram Timeline::Period::latencies() const
{
    return Histogram::decoded(encoded).value();
}

void Timeline::Period::add(const Histogram& recent, int64_t more)
{
    Histogram all = latencies();
    all.merge(recent);
    encoded = all.encoded();
    encoded.shrink_to_fit();
    requests += more;
}

void Timeline::refresh(size_t index)
{
    TimelinePoint& point = m_points[index];
    const double length = point.seconds - (index == 0 ? 0 : m_points[index - 1].seconds);
    point.requestsPerSecond = static_cast<double>(m_periods[index].requests) / length;
    point.latencyMs = percentilesOf(m_periods[index].latencies());
    const TimelinePoint::Totals& before = index == 0 ? m_totalsAtStart : m_points[index - 1].totals;
    if (const int64_t ms = point.totals.uptimeMs - before.uptimeMs; ms > 0 && before.uptimeMs > 0) { // else restarted
        point.cpuShare = std::clamp(shareOf(point.totals.cpuMsOfACore - before.cpuMsOfACore, ms), 0.0, 1.0);
        point.pausedShare = std::clamp(shareOf(point.totals.pausedMs - before.pausedMs, ms), 0.0, 1.0);
    }
}

// The clock of a load run is set back to its end, once the wait for the last answers has begun.
void Timeline::foldBackTo(double seconds)
{
    if (m_points.empty() || m_points.back().seconds <= seconds)
        return;
    while (m_points.size() > 1 && m_points[m_points.size() - 2].seconds > seconds - m_periodSeconds / 2) {
        const Period last = m_periods.back();
        m_periods.pop_back();
        m_points.erase(m_points.end() - 2);
        m_periods.back().add(last.latencies(), last.requests);
    }
    m_points.back().seconds = seconds;
    refresh(m_points.size() - 1);
}

void Timeline::advance(double seconds, int64_t requests, Histogram& recent, const TimelinePoint& gauges, bool last)
{
    if (seconds <= 0)
        return void(m_totalsAtStart = gauges.totals);
    foldBackTo(seconds);
    const double length = seconds - (m_points.empty() ? 0 : m_points.back().seconds);
    if (length < m_periodSeconds && !(last && requests > m_requests))
        return;
    if (length < m_periodSeconds / 2 && !m_points.empty()) // too short for a rate of its own
        m_points.pop_back();
    else
        m_periods.emplace_back();
    m_periods.back().add(std::exchange(recent, {}), requests - std::exchange(m_requests, requests));
    m_points.push_back(gauges);
    m_points.back().seconds = seconds;
    refresh(m_points.size() - 1);
    if (m_points.size() < maxPoints)
        return;

    for (size_t i = 0; i < maxPoints / 2; ++i) {
        Period merged = m_periods[2 * i];
        merged.add(m_periods[2 * i + 1].latencies(), m_periods[2 * i + 1].requests);
        m_periods[i] = std::move(merged);
        m_points[i] = m_points[2 * i + 1];
        refresh(i);
    }
    m_points.resize(maxPoints / 2);
    m_periods.resize(maxPoints / 2);
    m_periodSeconds *= 2;
}

} // namespace basquin
