#pragma once

#include "model/Summary.h"
#include "model/Finding.h"

// What every report says in the same words.
namespace basquin {

constexpr const char* notMeasured = "not measured";

// Why the campaign has no trustworthy result, which is also so while it runs and after its driver was killed.
std::optional<std::string> untrustedBecause(const Summary& summary);
// The application or the URL.
std::string targetText(const Summary& summary);
// "2 of 3 up".
std::string replicasText(const TargetSummary& target);
// "12 hits, reproduced 5 of 5, known".
std::string standingText(const Finding& finding);
// "812 × 200, 3 × 500": the commonest few.
std::string countsText(const Counts& counts, std::string_view separator = ", ");
// Each reason, and the kinds that were not checked for it.
std::map<std::string, std::string> uncheckedByReason(const Summary& summary);
// The innermost frames and all of the application's own, with a line for each run that is left out.
Stack shortStack(const Stack& stack);
// Valid UTF-8 that XML can hold, whatever the bytes. Control characters but line ends and tabs are spelled out.
std::string readable(std::string_view text);

// A file of resources/report.
std::string reportResource(const char* name);

} // namespace basquin
