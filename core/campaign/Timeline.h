#pragma once

#include "model/Histogram.h"
#include "model/Summary.h"

namespace basquin {

// The figures over time, in a bounded number of points: when they run out, neighbours merge and periods double.
class Timeline {
public:
    // `gauges` has the levels as they are now. Takes the histogram's latencies when a period has ended.
    void advance(double seconds, int64_t requests, Histogram& recent, const TimelinePoint& gauges, bool last);
    const std::vector<TimelinePoint>& points() const { return m_points; }

private:
    struct Period {
        void add(const Histogram& recent, int64_t more);
        Histogram latencies() const;

        std::string encoded; // a histogram itself is mostly empty buckets, and there are hundreds of periods
        int64_t requests = 0;
    };
    void refresh(size_t index);
    void foldBackTo(double seconds);

    TimelinePoint::Totals m_totalsAtStart;
    std::vector<TimelinePoint> m_points;
    std::vector<Period> m_periods;
    double m_periodSeconds = 1;
    int64_t m_requests = 0;
};

} // namespace basquin
