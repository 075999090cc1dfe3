#pragma once

#include "common/Clock.h"
#include "target/TargetStatus.h"

namespace basquin {

// Follows the slow gauges from one forced collection to the next, and says when they deserve a hunt.
class GrowthWatch {
public:
    // Collections take about a fiftieth of the time.
    bool collectionDue(Instant now) const { return now >= m_nextCollection; }
    void collected(const std::optional<Gauges>& gauges, Instant now);
    // A cheap reading, without a collection.
    void glanced(const Gauges& gauges);
    // What has grown so far is accounted for.
    void hunted();
    void targetRestarted() { *this = {}; }

    // It has gone on growing in the later half of the campaign.
    bool suspicious() const;
    // It grows so fast that the target may not last until triage.
    bool urgent() const;
    const std::vector<Gauges>& readings() const { return m_readings; }

private:
    std::vector<Gauges> m_readings;
    std::optional<Gauges> m_accountedFor;
    int64_t m_mostDescriptors = 0;
    Instant m_nextCollection;
};

} // namespace basquin
