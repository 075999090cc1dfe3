#include "model/Histogram.h"

#include "common/Text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace basquin {
namespace {

// Each doubling of the value has 128 buckets; below 256 µs each microsecond has its own.
constexpr unsigned precisionBits = 7;

size_t bucketOf(uint64_t microseconds)
{
    const auto shift = static_cast<unsigned>(std::bit_width(microseconds >> (precisionBits + 1)));
    return (size_t{shift} << precisionBits) + (microseconds >> shift);
}

double middleOf(size_t bucket)
{
    const size_t shift = std::max<size_t>(bucket >> precisionBits, 1) - 1;
    const uint64_t lowest = (bucket - (shift << precisionBits)) << shift;
    return static_cast<double>(lowest) + static_cast<double>((uint64_t{1} << shift) - 1) / 2;
}

} // namespace

void Histogram::record(Duration latency)
{
    const auto microseconds =
        static_cast<uint64_t>(std::max<int64_t>(0, std::chrono::round<std::chrono::microseconds>(latency).count()));
    const size_t bucket = bucketOf(microseconds);
    if (bucket >= m_buckets.size())
        m_buckets.resize(bucket + 1);
    ++m_buckets[bucket];
    ++m_count;
    m_maxUs = std::max(m_maxUs, microseconds);
}

void Histogram::merge(const Histogram& other)
{
    m_buckets.resize(std::max(m_buckets.size(), other.m_buckets.size()));
    std::transform(other.m_buckets.begin(), other.m_buckets.end(), m_buckets.begin(), m_buckets.begin(), std::plus());
    m_count += other.m_count;
    m_maxUs = std::max(m_maxUs, other.m_maxUs);
}

void Histogram::remove(const Histogram& part)
{
    for (size_t bucket = 0; bucket < part.m_buckets.size(); ++bucket)
        m_buckets.at(bucket) -= part.m_buckets[bucket];
    m_count -= part.m_count;
}

double Histogram::totalMs() const
{
    double microseconds = 0;
    for (size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
        microseconds += static_cast<double>(m_buckets[bucket]) * middleOf(bucket);
    return microseconds / 1000;
}

void Histogram::clear()
{
    m_buckets.clear();
    m_count = 0;
    m_maxUs = 0;
}

double Histogram::quantileMs(double share) const
{
    const auto rank =
        std::max<int64_t>(1, static_cast<int64_t>(std::ceil(share * static_cast<double>(m_count) - 1e-9)));
    int64_t seen = 0;
    for (size_t bucket = 0; bucket < m_buckets.size(); ++bucket) {
        seen += m_buckets[bucket];
        if (seen >= rank && (rank < m_count || bucket + 1 < m_buckets.size()))
            return std::min(middleOf(bucket) / 1000, maxMs());
    }
    return maxMs();
}

std::string Histogram::encoded() const
{
    std::string text = m_count == 0 ? "" : std::to_string(m_maxUs);
    for (size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
        text += m_buckets[bucket] == 0 ? "" : ";" + std::to_string(bucket) + ":" + std::to_string(m_buckets[bucket]);
    return text;
}

std::optional<Histogram> Histogram::decoded(std::string_view text)
{
    constexpr int64_t mostInABucket = int64_t{1} << 40;
    Histogram histogram;
    if (text.empty())
        return histogram;
    const auto [first, rest] = splitOnce(text, ';');
    const int64_t maxUs = parseInteger(first).value_or(-1);
    if (maxUs < 0)
        return std::nullopt;
    histogram.m_maxUs = static_cast<uint64_t>(maxUs);
    histogram.m_buckets.resize(bucketOf(histogram.m_maxUs) + 1);
    for (const auto pair : split(rest, ';')) {
        const auto bucket = static_cast<size_t>(parseInteger(splitOnce(pair, ':').first).value_or(-1));
        const int64_t count = parseInteger(splitOnce(pair, ':').second).value_or(0);
        if (bucket >= histogram.m_buckets.size() || histogram.m_buckets[bucket] > 0 || count <= 0
            || count > mostInABucket)
            return std::nullopt;
        histogram.m_count += histogram.m_buckets[bucket] = count;
    }
    return histogram;
}

Spread Histogram::spreadMs() const
{
    Spread spread;
    for (size_t bucket = 0; bucket < m_buckets.size(); ++bucket) {
        if (m_buckets[bucket] > 0)
            spread.add(middleOf(bucket) / 1000, m_buckets[bucket]);
    }
    return spread;
}

int64_t Histogram::countAboveMs(double milliseconds) const
{
    const size_t first = std::min(bucketOf(static_cast<uint64_t>(milliseconds * 1000)) + 1, m_buckets.size());
    return std::accumulate(m_buckets.begin() + static_cast<ptrdiff_t>(first), m_buckets.end(), int64_t{0});
}

std::optional<Percentiles> percentilesOf(const Histogram& histogram)
{
    if (histogram.count() == 0)
        return std::nullopt;
    return Percentiles{histogram.quantileMs(0.5), histogram.quantileMs(0.9), histogram.quantileMs(0.99),
                       histogram.quantileMs(0.999), histogram.maxMs()};
}

} // namespace basquin
