#pragma once

#include "common/Clock.h"
#include "model/Spread.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace basquin {

struct Percentiles {
    double p50 = 0;
    double p90 = 0;
    double p99 = 0;
    double p999 = 0;
    double max = 0;
};

// Latencies in microseconds, each within 0.4% of its true value, in memory that does not grow with their number.
class Histogram {
public:
    void record(Duration latency);
    void merge(const Histogram& other);
    // `part` must be a part of this one. The maximum stays.
    void remove(const Histogram& part);
    void clear();

    int64_t count() const { return m_count; }
    // The least latency that this share of all is at or below; 0.99 gives p99. The histogram must not be empty.
    double quantileMs(double share) const;
    double maxMs() const { return static_cast<double>(m_maxUs) / 1000; }
    double totalMs() const;
    int64_t countAboveMs(double milliseconds) const;
    Spread spreadMs() const;

    // "MAX;BUCKET:COUNT;…", from which it comes back whole. Empty text is an empty histogram.
    std::string encoded() const;
    static std::optional<Histogram> decoded(std::string_view text);

    bool operator==(const Histogram&) const = default;

private:
    std::vector<int64_t> m_buckets;
    int64_t m_count = 0;
    uint64_t m_maxUs = 0;
};

std::optional<Percentiles> percentilesOf(const Histogram& histogram);

} // namespace basquin
