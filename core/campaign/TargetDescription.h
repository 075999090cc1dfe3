#pragma once

#include "detect/DetectorSet.h"

namespace basquin {

// Puts into the summary what the targets' valves say of them.
void describeTargets(CampaignRecord& record, const std::vector<Target*>& targets, const std::string& application);
// Marks the replicas that are down and stay so. Returns whether any is left.
bool noteLostReplicas(const DetectorSets& replicas);

} // namespace basquin
