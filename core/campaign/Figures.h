#pragma once

#include "model/RouteTable.h"
#include "model/Summary.h"
#include "model/Tally.h"

namespace basquin {

// Replaces the summary's counts, percentiles and routes with the tally's.
void fillFigures(Summary& summary, const Tally& tally, const RouteTable& routes);
RedirectCounts redirectCountsOf(const Summary& summary);
// The signs that a grammar is not reaching what its author meant it to.
std::vector<std::string> doubtsAbout(const Summary& summary);

} // namespace basquin
