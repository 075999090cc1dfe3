#pragma once

#include "detect/DetectorSet.h"

namespace basquin {

// Spends what is left of the triage budget: on what decides the verdict first, on what only helps the reader last.
void triage(const DetectorSets& replicas);

// Shrinks the finding's recipe while its fault still shows, if it is of a kind that allows that.
void minimiseFinding(DetectorSet& detectors, Finding& finding);

} // namespace basquin
