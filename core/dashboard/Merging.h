#pragma once

#include "common/Json.h"
#include "dashboard/Driver.h"

namespace basquin {

// A round's drivers as one campaign. Counts add up, and histograms, probes and findings are joined.

Probes probesOf(const Round& round);
// The gravest first.
std::vector<Finding> findingsOf(const Round& round);
// As docs/fleet.md describes it.
Json viewOf(const Round& round, bool withFindings, int64_t nowMs);

} // namespace basquin
