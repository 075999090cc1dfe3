#include "model/KnownFaults.h"

#include "model/Fault.h"

#include <algorithm>

namespace basquin {

bool KnownFaults::accepts(const Finding& finding) const
{
    if (ids.empty() || reopened.contains(finding.id))
        return false;
    const auto isAccepted = [this](const std::string& id) { return ids.contains(id); };
    // The same cause on an entry's route would have that entry's id. A site is no part of an id.
    const bool idHasCause = infoOf(finding.kind).grouping != KindInfo::Grouping::BySite && canSpanRoutes(finding);
    const auto acceptedOn = [&](const auto& route) {
        return isAccepted(findingIdOf(finding.kind, route, finding.cause));
    };
    return isAccepted(finding.id) || isAccepted(faultIdOf(finding))
        || (idHasCause && std::ranges::any_of(routes, acceptedOn))
        || std::ranges::any_of(statusOnlyIdsOf(finding), isAccepted);
}

} // namespace basquin
