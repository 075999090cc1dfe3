#pragma once

#include "model/TargetStatus.h"
#include "model/Finding.h"

// Turns what the valve has seen of the target's threads into findings.
namespace basquin {

Finding stallFinding(const Stall& stall, const std::string& route, int line);
Finding leakFinding(const LeakSite& leak, const std::string& route, int line);

// Its heaviest stack becomes the finding's. An empty profile changes nothing.
void setProfile(Finding& finding, const std::vector<WeightedStack>& profile, Finding::Unit unit);

} // namespace basquin
