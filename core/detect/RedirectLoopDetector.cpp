#include "detect/RedirectLoopDetector.h"

namespace basquin {

std::vector<Finding> RedirectLoopDetector::judge(const Exchange& exchange) const
{
    if (!exchange.outcome.redirectLoop)
        return {};
    Finding finding = makeFinding(Kind::RedirectLoop, exchange.step->route, exchange.step->line);
    finding.summary = exchange.hop >= Conversation::maxHops
        ? "It was still redirecting after " + std::to_string(Conversation::maxHops) + " hops."
        : "It redirects back to a request that was already made twice with the same cookies.";
    finding.setFact("Redirects to", exchange.outcome.destination);
    return {finding};
}

} // namespace basquin
