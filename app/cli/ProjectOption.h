#pragma once

#include "CommandLine.h"
#include "campaign/Campaign.h"

namespace basquin {

// --project fills in the settings of their mode, and the grammar's path. Options are read in the order in which they
// were added, so add this one first, and the others override it.
void addProjectOption(Command& command, CampaignSettings& settings, std::string& grammarPath);
void addBaselineOption(Command& command, Policy& policy);

} // namespace basquin
