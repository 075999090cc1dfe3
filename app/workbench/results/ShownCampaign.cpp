#include "results/ShownCampaign.h"

#include "campaign/Replay.h"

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
    changed();
}

void ShownCampaign::replaceFindings(const std::vector<Finding>& findings)
{
    const std::vector<Finding> old = std::exchange(m_findings, {}); // the argument may be these
    m_placeOf.clear();
    m_findingsByRoute.clear();
    m_findings.reserve(findings.size());
    for (const Finding& finding : &findings == &m_findings ? old : findings)
        put(finding);
    changed();
}

void ShownCampaign::changed()
{
    m_grouping.reset();
    ++m_revision;
}

const ShownCampaign::Grouping& ShownCampaign::grouping() const
{
    if (m_grouping)
        return *m_grouping;
    Grouping made{faultsOf(m_findings), std::vector<size_t>(m_findings.size())};
    for (size_t i = 0; i < made.faults.size(); ++i) {
        for (const Finding* finding : made.faults[i].findings)
            made.faultOfPlace[static_cast<size_t>(placeOf(*finding))] = i;
    }
    made.reviews = m_baseline.empty() ? made.reviews : reviewsOf(made.faults, m_baseline);
    return *(m_grouping = std::move(made));
}

const std::vector<Fault>& ShownCampaign::faults() const
{
    return grouping().faults;
}

const Fault& ShownCampaign::faultOf(int place) const
{
    return faults().at(grouping().faultOfPlace.at(static_cast<size_t>(place)));
}

const Review* ShownCampaign::reviewOf(const Finding& finding) const
{
    const auto& reviews = grouping().reviews;
    const int place = reviews.empty() ? -1 : placeOf(finding.id);
    const auto known = place < 0 ? reviews.end() : reviews.find(faultOf(place).id);
    return known == reviews.end() ? nullptr : &known->second;
}

void ShownCampaign::setBaseline(const Baseline& baseline)
{
    m_baseline = baseline;
    changed();
}

Baseline ShownCampaign::setReview(const std::string& id, const Review& review)
{
    // A note that was still being typed may come after its campaign has gone.
    const int place = placeOf(id);
    Baseline entries = place < 0 ? Baseline{{id, review}} : entriesFor(faultOf(place), review, m_baseline);
    for (const auto& [each, entry] : entries)
        m_baseline[each] = entry;
    changed();
    return entries;
}

const ReplayNote* ShownCampaign::replayOf(const Finding& finding) const
{
    const auto found = m_replays.find(finding.id);
    return found == m_replays.end() ? nullptr : &found->second;
}

void ShownCampaign::setReplay(const std::string& id, ReplayNote note)
{
    m_replays[id] = std::move(note);
    ++m_revision;
}

bool ShownCampaign::isGone(const Fault& fault) const
{
    return !m_replays.empty() && std::ranges::all_of(findingsToReplay(fault), [this](const Finding* finding) {
        return replayOf(*finding) && replayOf(*finding)->isGone;
    });
}

bool ShownCampaign::isLive(const Finding& finding) const
{
    const Review* review = reviewOf(finding);
    return finding.failsRun() || (review && review->state == Review::State::Confirmed);
}

const RouteSummary* ShownCampaign::routeNamed(const std::string& route) const
{
    const auto found = std::ranges::find(summary.routes, route, &RouteSummary::route);
    return found == summary.routes.end() ? nullptr : &*found;
}

} // namespace basquin::ui
