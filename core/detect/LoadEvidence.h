#pragma once

#include "detect/CampaignRecord.h"
#include "model/LoadFigures.h"

namespace basquin {

// The incident of that request, else the first of its sort. A status of 0 is any. May be null.
const Incident* incidentOf(const LoadFigures& figures, Incident::Type type, int route, int status = 0,
                           const std::string& requestId = {});
// Files what a route's figures show, with the incident as its example, or else the route's slowest input.
void stateFromFigures(CampaignRecord& record, Finding finding, int route, const Incident* incident = nullptr);

} // namespace basquin
