#pragma once

#include "load/Tally.h"
#include "store/Summary.h"
#include "target/RouteTable.h"

namespace basquin {

// Replaces the summary's counts, percentiles and routes with the tally's.
void fillFigures(Summary& summary, const Tally& tally, const RouteTable& routes);
RedirectCounts redirectCountsOf(const Summary& summary);
// The signs that a grammar is not reaching what its author meant it to.
std::vector<std::string> doubtsAbout(const Summary& summary);

} // namespace basquin
