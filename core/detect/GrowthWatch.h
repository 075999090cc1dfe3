#pragma once

#include "common/Clock.h"
#include "model/TargetStatus.h"

#include <array>

namespace basquin {

// Follows the slow gauges from one forced collection to the next, and says when they deserve a hunt.
class GrowthWatch {
public:
    // Collections take about a fiftieth of the time, unless the heap could fill sooner.
    bool collectionDue(Instant now) const { return now >= m_nextCollection || m_allocated > m_safeAllocation; }
    void collected(const std::optional<Gauges>& gauges, Instant now);
    // Ask once a firing.
    bool glanceDue();
    // A cheap reading, without a collection.
    void glanced(const Gauges& gauges);
    void fired(int route, const Measurement& cost);
    // What has grown so far is accounted for.
    void hunted();

    // It has gone on growing in the later half of the campaign.
    bool suspicious(bool ofHeapToo) const;
    // The heap has, by much more than the samples of what requests allocated account for. It needs a reading.
    bool grewUnsampled() const;
    bool descriptorsRose() const;
    bool classesRose() const;
    bool opensDescriptors(int route) const;
    // In more of its requests than warm-up explains.
    bool keepsLoadingClasses(int route) const;
    // It grows so fast that the target may not last until triage.
    bool urgent() const;
    // Higher for a route that keeps, allocates, loads or opens more of whatever has grown the most.
    double suspicionOf(int route) const;
    const std::vector<Gauges>& readings() const { return m_readings; }

private:
    // One figure for each of heap, classes and descriptors.
    using PerGauge = std::array<double, 3>;
    // 1 is what makes a hunt urgent.
    PerGauge growthSince(const Gauges& from) const;

    std::vector<PerGauge> m_useByRoute;
    PerGauge m_totalUse{};
    std::map<int, int64_t> m_requestsThatLoaded; // by route
    std::vector<Gauges> m_readings;
    std::optional<Gauges> m_accountedFor;
    int64_t m_mostDescriptors = 0;
    int64_t m_firings = 0;
    Instant m_nextCollection;
    double m_allocated = 0; // since the last collection
    double m_safeAllocation = 0;
};

// The heap that is free of live objects.
int64_t headroomOf(const Gauges& collected);

} // namespace basquin
