#include "detect/LoadEvidence.h"

namespace basquin {

const Incident* incidentOf(const LoadFigures& figures, Incident::Type type, int route, int status,
                           const std::string& requestId)
{
    const Incident* found = nullptr;
    for (const Incident& incident : figures.incidents) {
        const bool alike =
            incident.type == type && incident.route == route && (status == 0 || incident.status == status);
        if (alike && (!found || incident.requestId == requestId))
            found = &incident;
    }
    return found;
}

void stateFromFigures(CampaignRecord& record, Finding finding, int route, const Incident* incident)
{
    finding.proof = Finding::Proof::Evidence;
    finding.recipe = incident ? incident->recipe : record.tally.route(route).slowest.value_or(Recipe());
    if (incident)
        finding.response = incident->text;
    record.book.state(std::move(finding));
}

} // namespace basquin
