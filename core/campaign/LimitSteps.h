#pragma once

#include "detect/CampaignRecord.h"
#include "load/LimitSearch.h"
#include "load/LoadWorker.h"
#include "target/Target.h"

namespace basquin {

// Takes a running load through the steps that the search for the limit asks for.
class LimitSteps {
public:
    LimitSteps(CampaignRecord& record, LoadShare& share, Target& target, int replicas);

    // What was answered since the last call, and the workers' CPU time so far.
    void add(const Tally& answered, double driverCpuSeconds);
    // Once the warm-up is over. Returns whether the search goes on.
    bool follow(Instant now);
    const LimitSearch& search() const { return m_search; }

private:
    void beginStep(Duration elapsed);

    CampaignRecord& m_record;
    LoadShare& m_share;
    Target& m_target;
    int m_replicas;
    LimitSearch m_search;

    // On the campaign's clock, which a pause stops.
    std::optional<Duration> m_settledAt;
    std::optional<Duration> m_measuredFrom;
    Tally m_tally;
    double m_cpuSeconds = 0;
    double m_cpuSecondsBefore = 0;
};

} // namespace basquin
