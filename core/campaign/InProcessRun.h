#pragma once

#include "campaign/DriverContext.h"

namespace basquin {

// Runs a class through com.basquin.runner.GenericRunner, and records what that reports. A problem means that it never
// began.
Result<Ending> runInProcess(DriverContext& context);

// The class and the one input that a recipe of such a campaign stands for. Empty for a recipe of requests.
std::optional<InProcessSettings> inProcessSettingsOf(const Recipe& recipe);

} // namespace basquin
