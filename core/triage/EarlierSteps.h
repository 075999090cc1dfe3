#pragma once

#include "detect/DetectorSet.h"

namespace basquin {

// For an error that its input alone did not show again, looks among the firings before it for those that it needs, such
// as one that put something into its session. Their steps then lead its recipe.
void addEarlierSteps(DetectorSet& detectors);

} // namespace basquin
