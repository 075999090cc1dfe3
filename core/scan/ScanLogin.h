#pragma once

#include "scan/Scan.h"
#include "scan/SiteWalk.h"

// How a scan gets in: as lines of a grammar, which then head the one that it discovers.
namespace basquin::scanning {

// Its @login and the headers of all requests, with the rules that they use.
std::string loginLinesOf(const Grammar& grammar);
// Through the form that the walk has met, or else with Basic. Empty if nothing has asked for either.
std::string loginLinesFor(const Visitor& visitor, const SiteWalk& walk);

// The visitor then goes on as that user.
[[nodiscard]] std::optional<Problem> logIn(Visitor& visitor, GrammarSources login, const Environment& given);

} // namespace basquin::scanning
