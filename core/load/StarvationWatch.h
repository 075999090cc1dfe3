#pragma once

#include "model/Tally.h"
#include "model/TargetStatus.h"

namespace basquin {

// Sets apart the latencies of those stretches of a load run in which much of the time went in waiting for cores that
// other processes had. A stretch lasts from one reading to the next.
class StarvationWatch {
public:
    explicit StarvationWatch(bool sharesMachine)
        : m_sharesMachine(sharesMachine)
    {
    }

    // This process's own totals, and its machine's.
    static ProcessorUse readOwn();

    // What was answered since the last call.
    void add(const Tally& answered);
    // Ends a stretch, and adds it to the routes' starvedLatency if it was starved. Without a valve there is no target.
    void read(const std::optional<ProcessorUse>& target, const ProcessorUse& driver, Tally& whole);
    double starvedSeconds() const { return m_starvedSeconds; }

private:
    double foreignWaitMs(const std::optional<ProcessorUse>& target, const ProcessorUse& driver) const;

    bool m_sharesMachine;
    std::optional<ProcessorUse> m_target;
    std::optional<ProcessorUse> m_driver;
    Instant m_readAt;
    std::map<int, Histogram> m_stretch; // by route
    double m_starvedSeconds = 0;
};

} // namespace basquin
