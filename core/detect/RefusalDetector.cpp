#include "detect/RefusalDetector.h"

#include "detect/LoadEvidence.h"

namespace basquin {

std::vector<Finding> RefusalDetector::judge(const Exchange& exchange) const
{
    const Conversation::Outcome& outcome = exchange.outcome;
    // Only load takes a guess for a finding.
    if (outcome.verdict != Verdict::Refused || (outcome.guessed && mode() != CampaignMode::Load))
        return {};
    Finding finding = makeFinding(Kind::SilentRejection, exchange.step->route, exchange.step->line);
    finding.summary = "The write was refused without an error status.";
    if (!outcome.writeDestination.empty())
        finding.setFact("Redirects to", outcome.writeDestination);
    return {finding};
}

void RefusalDetector::observeFiring(const Firing& firing)
{
    if (!firing.strays) // the grammar's author never said that such a one should be accepted
        ExchangeDetector::observeFiring(firing);
}

void RefusalDetector::observeLoad(const LoadFigures& figures)
{
    for (int route = 0; route < std::ssize(m_inspection.record.tally.routes); ++route)
        judgeShare(route, figures);
}

void RefusalDetector::judgeShare(int route, const LoadFigures& figures)
{
    CampaignRecord& record = m_inspection.record;
    const RouteTally& tally = record.tally.route(route);
    if (tally.refused == 0)
        return;
    const int64_t writes = tally.accepted + tally.refused + tally.undecided;
    Finding finding =
        makeFinding(Kind::SilentRejection, record.routes.find(route)->text, record.routes.find(route)->line);
    finding.count = tally.refused;
    finding.worst = shareOf(tally.refused, writes);
    finding.budget = record.settings.thresholds.refusedShare;
    finding.unit = Unit::Share;
    finding.tolerated = finding.worst <= finding.budget;
    finding.summary = withThousands(tally.refused) + " of " + counted(writes, "write") + " ("
        + amountText(finding.worst, finding.unit) + ") were refused without an error status"
        + (tally.guessed ? "; this is a guess from the destinations, which @accept would settle." : ".");
    for (const auto& [destination, counts] : tally.destinations.all()) {
        if (counts.refused > 0)
            finding.setFact("Sent to " + destination, withThousands(counts.refused));
    }
    stateFromFigures(record, std::move(finding), route, incidentOf(figures, Incident::Type::Refused, route));
}

} // namespace basquin
