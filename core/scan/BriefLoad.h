#pragma once

#include "campaign/DriverContext.h"
#include "target/ValveTarget.h"

namespace basquin {

using ValveTargets = std::vector<std::unique_ptr<ValveTarget>>;

std::vector<Target*> plainTargetsOf(const ValveTargets& targets);
// The next part of a scan, on the same servers.
[[nodiscard]] std::optional<Problem> beginAnotherOn(const ValveTargets& targets, const RunOptions& options);

// Runs a load campaign in the folder "load" of the explored one. What takes a crowd to show, and the checks for it,
// become the explored campaign's.
void loadBriefly(DriverContext& explored, const ValveTargets& targets, Duration duration, Duration triage);

} // namespace basquin
