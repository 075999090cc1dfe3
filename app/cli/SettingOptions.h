#pragma once

#include "CommandLine.h"
#include "project/Setting.h"

// Flags from the table of settings. They are read into `settings`, which must live as long as the command, and whose
// present values the help gives as the defaults.
namespace basquin {

// All that this kind of command takes.
void addSettings(Command& command, Setting::Use use, CampaignSettings& settings);
// A few, as explore has them.
void addSettings(Command& command, const std::vector<std::string>& flags, CampaignSettings& settings);

} // namespace basquin
