#pragma once

#include "model/Summary.h"
#include "widgets/LineChart.h"

#include <array>

namespace basquin::ui {

// The charts of a campaign's timeline, for a layout to take and own.
struct TimeCharts {
    TimeCharts();

    void display(const Summary& summary) const;
    std::array<LineChart*, 5> all() const { return {coverage, throughput, latency, heap, threads}; }

    LineChart* coverage;
    LineChart* throughput;
    LineChart* latency;
    LineChart* heap;
    LineChart* threads;
};

// Those that only load has.
struct LoadCharts {
    LoadCharts();

    void display(const Summary& summary) const;
    std::array<LineChart*, 4> all() const { return {cpu, pauses, heap, pools}; }

    LineChart* cpu;
    LineChart* pauses;
    LineChart* heap;
    LineChart* pools;
};

} // namespace basquin::ui
