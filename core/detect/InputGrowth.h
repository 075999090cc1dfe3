#pragma once

#include "detect/CostReading.h"

// Cost that grows faster than the length or the value of one input.
namespace basquin {

struct InputGrowthResult {
    std::vector<Finding> findings;
    int64_t values = 0; // places in requests that could be scaled
    int64_t scaled = 0;
    bool cutShort = false; // with a suspect in hand
};

// Scales each value of these inputs in a few shapes, until the time is up.
InputGrowthResult huntInputGrowth(Inspection& inspection, const std::vector<const InputSource*>& sources, Instant end);

// The finding's partner is the same input at half the size, or a few characters less. Nothing if it cannot tell.
std::optional<bool> stillGrowsWithInput(Inspection& inspection, const Finding& finding);

} // namespace basquin
