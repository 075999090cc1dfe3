#pragma once

#include "campaign/Campaign.h"

namespace basquin {

// Runs a campaign with progress on standard error, a live line on a terminal and plain lines otherwise, and then
// prints its report.
ExitCode runWithProgress(const CampaignSettings& settings);

} // namespace basquin
