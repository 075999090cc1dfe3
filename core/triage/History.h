#pragma once

#include "detect/DetectorSet.h"

namespace basquin {

// A fault may need what came before it, such as a drained pool or an attribute in the session. A replay can call it
// gone only after sending all of a history that is known to lead to it.

// A history this short is simply sent again by each replay.
constexpr int64_t shortHistory = 200;

// Whether it has a route on which another finding hangs, spins, deadlocks or kills the target.
bool stallsTarget(const std::vector<JournalEntry>& history, const Finding& own, const std::vector<Finding>& all);

// Fires a history in order, and then the finding's own input. True as soon as its fault shows.
bool showsAfter(DetectorSet& detectors, const Finding& finding, const std::vector<JournalEntry>& history);
void noteThatItNeedsHistory(Finding& finding);

// Those whose history is too long or too harmful to replay, or that their input alone did not show. Empty unless we can
// restart it.
std::vector<Finding> findingsToTryAfresh(const Inspection& inspection);
// Restarts the target to learn what it takes to show each of those, and gives them that as their history.
void tryOnFreshTarget(DetectorSet& detectors);

} // namespace basquin
