#include "results/ShownCampaign.h"

namespace basquin::ui {

int ShownCampaign::placeOf(const std::string& id) const
{
    const auto known = m_placeOf.find(id);
    return known == m_placeOf.end() ? -1 : known->second;
}

void ShownCampaign::put(const Finding& finding)
{
    const auto [known, isNew] = m_placeOf.try_emplace(finding.id, static_cast<int>(m_findings.size()));
    if (isNew) {
        m_findings.push_back(finding);
    } else {
        Finding& kept = m_findings[static_cast<size_t>(known->second)];
        if (--m_findingsByRoute[kept.route] == 0)
            m_findingsByRoute.erase(kept.route);
        kept = finding;
    }
    ++m_findingsByRoute[finding.route];
    ++m_revision;
}

void ShownCampaign::replaceFindings(const std::vector<Finding>& findings)
{
    const std::vector<Finding> old = std::exchange(m_findings, {}); // the argument may be these
    m_placeOf.clear();
    m_findingsByRoute.clear();
    m_findings.reserve(findings.size());
    for (const Finding& finding : &findings == &m_findings ? old : findings)
        put(finding);
    ++m_revision;
}

const Review* ShownCampaign::reviewOf(const Finding& finding) const
{
    const auto known = m_baseline.find(finding.id);
    return known == m_baseline.end() ? nullptr : &known->second;
}

void ShownCampaign::setBaseline(const Baseline& baseline)
{
    m_baseline = baseline;
    ++m_revision;
}

void ShownCampaign::setReview(const std::string& id, const Review& review)
{
    m_baseline[id] = review;
    ++m_revision;
}

const RouteSummary* ShownCampaign::routeNamed(const std::string& route) const
{
    const auto found = std::ranges::find(summary.routes, route, &RouteSummary::route);
    return found == summary.routes.end() ? nullptr : &*found;
}

} // namespace basquin::ui
