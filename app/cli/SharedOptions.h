#pragma once

#include "CommandLine.h"
#include "campaign/Campaign.h"

namespace basquin {

void addJavaOptions(Command& command, JavaSettings& java);
void addIncludeOption(Command& command, std::vector<std::string>& includes);
void addDashboardOptions(Command& command, DashboardSettings& dashboard);
void addTomcatOptions(Command& command, TomcatSettings& tomcat);
// --url or --war, and what goes with each.
void addTargetOptions(Command& command, TargetSettings& target);
void addBudgetOptions(Command& command, Policy& policy);
// Seed, folder, time limits and the mode of each kind.
void addCampaignOptions(Command& command, CampaignSettings& settings);

// An explore campaign's corpus, the costliest first, or files with one recipe a line.
Result<std::vector<Recipe>> readRecipes(const std::string& path);
// Prints its diagnostics. Null after an error.
std::shared_ptr<const Grammar> loadGrammar(const std::string& path);

} // namespace basquin
