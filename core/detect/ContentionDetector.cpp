#include "detect/ContentionDetector.h"

#include "detect/LoadEvidence.h"

namespace basquin {
namespace {

constexpr double leastVictimShare = 0.1;
constexpr size_t maxVictims = 20;

std::vector<std::pair<int, double>> victimsOf(const Contention& contention)
{
    std::vector<std::pair<int, double>> victims(contention.shareByRoute.begin(), contention.shareByRoute.end());
    std::ranges::stable_sort(victims, std::greater(), &std::pair<int, double>::second);
    return victims;
}

} // namespace

void ContentionDetector::observeLoad(const LoadFigures& figures)
{
    if (!figures.final)
        return;
    if (!figures.profile)
        m_check = Check::incomplete("the valve did not say where its threads had waited");
    else if (figures.profile->samples < leastSamplesOfLoad)
        m_check = Check::off("the load was too short to sample", "Run it for a few seconds.");
    else if (figures.contention.empty() && starvationMayHideContention(*figures.profile, m_inspection.record.tally))
        m_check = Check::incomplete("requests queued for a lock or a pool, but other processes held the load down",
                                    "Run it on a quiet machine.");
    else
        m_check = Check::checked(m_inspection.target.facts().seesBelow() ? "" : "for locks, but not for pools");
    for (const Contention& contention : figures.contention)
        state(contention, figures.limitHeld.has_value());
}

void ContentionDetector::state(const Contention& contention, bool wasSought)
{
    CampaignRecord& record = m_inspection.record;
    const Bottleneck& bottleneck = contention.bottleneck;
    const auto victims = victimsOf(contention);
    const int route = record.routes.find(bottleneck.route) ? bottleneck.route : victims.front().first;
    const RouteTable::Route& named = *record.routes.find(route);
    Finding finding =
        makeFinding(Kind::Contention, named.text, named.line, bottleneck.sort + " in " + siteOf(bottleneck));
    if (book().all().contains(finding.id)) // another lock of the same code, which cost less
        return;
    finding.worst = contention.share;
    finding.summary = contentionText(contention);
    setProfile(finding, bottleneck.holders.empty() ? bottleneck.waiters : bottleneck.holders, Unit::Milliseconds);
    if (bottleneck.sort != "lock" && bottleneck.mostHolders > 0)
        finding.setFact("Held by at most", counted(bottleneck.mostHolders, "request") + " at once");

    std::vector<std::string> lines;
    bool withinBudget = policy().latencyMs.has_value();
    finding.count = 0;
    for (const auto& [victim, share] : victims) {
        const Histogram& latency = record.tally.route(victim).latency;
        if ((share < leastVictimShare && !lines.empty()) || latency.count() == 0)
            continue;
        finding.count += latency.count();
        withinBudget &= latency.quantileMs(0.99) <= policy().latencyMs;
        lines.push_back(record.routes.find(victim)->text + "  (waited " + fixed(100 * share, 0) + "% of its time, p99 "
                        + millisecondsText(latency.quantileMs(0.99)) + ")");
    }
    if (const size_t count = lines.size(); count > maxVictims) {
        lines.resize(maxVictims);
        lines.push_back("and " + std::to_string(count - maxVictims) + " more");
    }
    finding.setFact(victimsFact, joined(lines, "\n"));
    if (!bottleneck.holders.empty() && !bottleneck.waiters.empty())
        finding.setFact("They wait at", stackText(bottleneck.waiters.front().stack));
    finding.tolerated = wasSought || withinBudget;
    stateFromFigures(record, std::move(finding), route);
}

Check ContentionDetector::conclude(Kind /*kind*/) const
{
    // Only the first replica's detector is given the figures.
    const auto& replicas = m_inspection.record.summary.target.replicas;
    const bool isFirst = replicas.empty() || replicas.front().name == m_inspection.target.facts().name;
    return m_check.value_or(isFirst ? Check() : Check::checked());
}

Result<bool> ContentionDetector::reproduce(Finding& /*finding*/)
{
    return cannotTell("it is a share of the time under load, which single requests cannot show; run the load again");
}

} // namespace basquin
