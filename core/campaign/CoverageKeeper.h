#pragma once

#include "campaign/Publisher.h"
#include "detect/DetectorSet.h"

namespace basquin {

// Follows an exploration's coverage, gives each replica what the others have covered, and saves their union.
class CoverageKeeper {
public:
    CoverageKeeper(CampaignRecord& record, Publisher& publisher, const DetectorSets& replicas);

    void observe(size_t replica, const TargetStatus& status);
    // For a replica with no request in flight.
    void deliverTo(size_t replica);
    // Once the exploration is over, since triage's replays do not count.
    void save();

private:
    void offer(size_t from, const std::string& exec);
    void count(std::optional<int64_t> covered);

    CampaignRecord& m_record;
    Publisher& m_publisher;
    const DetectorSets& m_replicas;
    std::vector<std::optional<int64_t>> m_covered; // by replica
    std::vector<std::map<size_t, std::string>> m_offers; // by receiver, then by sender
};

} // namespace basquin
