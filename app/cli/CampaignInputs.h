#pragma once

#include "project/CampaignSettings.h"

namespace basquin {

// Prints its diagnostics. Null after an error.
std::shared_ptr<const Grammar> loadGrammar(const std::string& path);
// Reads the baseline, the corpus and the grammar that the settings name, and runs the campaign.
ExitCode readInputsAndRun(CampaignSettings settings);

} // namespace basquin
