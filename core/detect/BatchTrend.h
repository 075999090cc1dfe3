#pragma once

#include <cstdint>
#include <vector>

namespace basquin {

// Whether a gauge is still rising, from batch to batch. One batch may jump, as when a table doubles or the server opens
// its jars, and a later one may give that back; neither hides a steady rise.
class BatchTrend {
public:
    // False if it has levelled off. A rise of no more than `noise` means nothing.
    bool goesOn(double rise, int64_t firings, double noise);
    // What jumps have added, and may yet be given back.
    double surplus() const;

private:
    struct Batch {
        double rate = 0;
        double firings = 0;
    };

    double usualRate() const;

    std::vector<Batch> m_batches; // the slowest first
    double m_givenBack = 0;
};

} // namespace basquin
