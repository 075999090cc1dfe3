#include "campaign/CoverageKeeper.h"

#include <utility>

namespace basquin {

CoverageKeeper::CoverageKeeper(CampaignRecord& record, Publisher& publisher, const DetectorSets& replicas)
    : m_record(record)
    , m_publisher(publisher)
    , m_replicas(replicas)
    , m_covered(replicas.size())
    , m_offers(replicas.size())
{
}

// Replicas are given each other's coverage, so the most that one has is nearest to the union.
void CoverageKeeper::count(std::optional<int64_t> covered)
{
    if (auto& coverage = m_record.summary.coverage; coverage && covered)
        m_record.gauges.covered = coverage->covered = std::max(coverage->covered, *covered);
}

void CoverageKeeper::offer(size_t from, const std::string& exec)
{
    for (size_t to = 0; to < m_offers.size(); ++to) {
        if (to != from && !exec.empty())
            m_offers[to][from] = exec;
    }
}

void CoverageKeeper::observe(size_t replica, const TargetStatus& status)
{
    count(status.covered);
    if (std::exchange(m_covered[replica], status.covered) == status.covered)
        return;
    const std::string exec = m_replicas[replica]->inspection.target.polledCoverage();
    offer(replica, exec);
    if (status.covered >= m_record.gauges.covered)
        m_publisher.putCoverage(exec);
}

void CoverageKeeper::deliverTo(size_t replica)
{
    for (auto& offers = m_offers[replica]; !offers.empty(); offers.erase(offers.begin()))
        m_replicas[replica]->inspection.target.mergeCoverage(offers.begin()->second);
}

void CoverageKeeper::save()
{
    if (!m_record.summary.coverage)
        return;
    for (size_t i = 0; i < m_replicas.size() && m_replicas.size() > 1; ++i) {
        if (const Inspection& inspection = m_replicas[i]->inspection; !inspection.whyDown())
            offer(i, inspection.target.coverage().value_or(inspection.target.polledCoverage()));
    }
    for (size_t i = 0; i < m_replicas.size(); ++i) {
        Target& target = m_replicas[i]->inspection.target;
        if (m_replicas[i]->inspection.whyDown())
            continue;
        deliverTo(i);
        const auto status = target.status();
        if (!status)
            continue;
        count(status->covered);
        m_publisher.putCoverage(target.coverage().value_or(""));
        if (auto xml = target.coverageXml())
            m_publisher.putFile("jacoco.xml", std::move(*xml));
        else
            m_record.warn("coverage-report",
                          "The target gave no report of coverage by line, so there is no jacoco.xml.");
        return;
    }
}

} // namespace basquin
