#pragma once

#include "campaign/Campaign.h"

namespace basquin {

std::string demoApplication();
std::string demoGrammar();
// The demo shop, with the budgets that its planted faults break. The grammar and the folder are left to fill in.
CampaignSettings demoSettings();

} // namespace basquin
