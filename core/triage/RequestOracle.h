#pragma once

#include "target/Prober.h"
#include "model/Finding.h"
#include "model/Policy.h"

// Judges what one request shows by itself.
namespace basquin {

// The findings come without the response and unredacted; completeEvidence() sees to both.
std::vector<Finding> judgeExchange(const Exchange& exchange, const Recipe& recipe, const Policy& policy);
void completeEvidence(Finding& finding, const Response& response, const SecretMasker& secrets);

// The latency and heap budgets.
std::vector<Finding> judgeCost(const Measurement& cost, const std::string& route, int line, const Policy& policy);
// A status of 0 is for code with no HTTP in front.
Finding serverError(const std::string& route, int line, int status, const std::optional<Thrown>& exception);
// A 5xx that no valve reported, so that nothing is known of an exception.
Finding unexplainedServerError(const std::string& route, int line, int status);
Finding timedOut(const std::string& route, int line, Duration waited, const std::optional<Stall>& stall);

std::string responseExcerpt(const Response& response, const SecretMasker& secrets);

} // namespace basquin
