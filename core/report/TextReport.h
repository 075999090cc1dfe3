#pragma once

#include "model/Finding.h"
#include "model/Summary.h"

namespace basquin {

// The figures, the doubts about them, and each finding in brief.
std::string textReport(const Summary& summary, const std::vector<Finding>& findings);
// In full, with its facts, its stack and what to do.
std::string findingText(const Finding& finding, bool full);

} // namespace basquin
