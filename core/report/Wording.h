#pragma once

#include "model/Fault.h"
#include "model/SummaryDigest.h"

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
// What its evidence suggests doing; empty when it suggests nothing.
std::string adviceOf(const Finding& finding);
// The frame, and for a library that it stands for all of it.
std::string siteText(const ProfileSite& site);
// Its cause and its routes, on one line.
std::string faultTitle(const Fault& fault);
constexpr const char* malformedLabel = "only on malformed input";
// "812 × 200, 3 × 500": the commonest few.
std::string countsText(const Counts& counts, std::string_view separator = ", ");
// "Incomplete" or "Not checked".
std::string uncheckedLabel(const Check& check);
// "retention, class-leak: triage ended too soon. Give it more time."
std::string uncheckedText(const Unchecked& unchecked);
// "Never sent" and "Never served", each with its routes, if it has any.
std::vector<std::pair<std::string, std::vector<std::string>>> unreachedRoutes(const Summary& summary);
// "412 requests a second, from 8 users", or why there is none.
std::string limitText(const LimitSummary& limit);
// "CPU" and the like; empty if nothing is known to have run out.
std::string saturatedText(const LimitSummary& limit);
// "proved: …" and the like.
std::string loginText(const LoginProof& login);
// The innermost frames and all of the application's own, with a line for each run that is left out.
Stack shortStack(const Stack& stack);
// Valid UTF-8 that XML can hold, whatever the bytes. Control characters but line ends and tabs are spelled out.
std::string readable(std::string_view text);

// A file of resources/report.
std::string reportResource(const char* name);

} // namespace basquin
