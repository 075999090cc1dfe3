#pragma once

#include "model/Fault.h"
#include "model/Summary.h"

namespace basquin {

// The figures, the doubts about them, and each fault in brief.
std::string textReport(const Summary& summary, const std::vector<Finding>& findings);
// In full, with its facts, its stack and what to do.
std::string findingText(const Finding& finding, bool full);
// Its gravest finding, and its routes beneath.
std::string faultText(const Fault& fault, bool full);
// An id to replay, its kind and where it is. For a fault of one route, those are its finding's.
std::string faultHeading(const Fault& fault);

} // namespace basquin
