#pragma once

#include "project/CampaignSettings.h"

namespace basquin {

std::string shellQuoted(const std::string& word);
// The command that runs the same campaign from the same working folder, with only what differs from the defaults. It
// holds no secret: variablesNeededBy() says what it takes from the environment instead.
std::string commandFor(CampaignSettings settings);

} // namespace basquin
