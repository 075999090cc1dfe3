#include "http/Tallying.h"

#include <algorithm>

namespace basquin {
namespace {

Destinations::Counts& countsFor(RouteTally& route, const std::string& destination, const Observation& seen)
{
    if (auto* known = route.destinations.find(destination)) // redacting is too slow for every request
        return *known;
    // What the grammar declares is no secret, even if a captured form happens to hold the same word.
    const bool declared = std::any_of(seen.step.accept.begin(), seen.step.accept.end(),
                                      [&](const Condition& each) { return each.pattern == destination; });
    auto& counts = route.destinations.at(declared ? destination : seen.secrets.mask(destination));
    if (counts.sampleRequest.empty() && seen.response.location()) {
        counts.sampleRequest = elided(describe(seen.step, seen.recipe), 500);
        counts.sampleLocation = elided(seen.secrets.mask(*seen.response.location()), 500);
    }
    return counts;
}

} // namespace

void countRequest(Tally& campaign, int routeNumber, const Observation& seen)
{
    RouteTally& tally = campaign.route(routeNumber);
    ++tally.requests;
    tally.write = seen.step.isWrite();
    ++(seen.response.failure ? tally.failures[*seen.response.failure] : tally.statuses[seen.response.status]);
    if (!tally.slowest || (seen.latency && millisecondsOf(*seen.latency) > tally.latency.maxMs()))
        tally.slowest = seen.recipe;
    if (seen.latency) {
        tally.latency.record(*seen.latency);
        campaign.recent.record(*seen.latency);
    }

    const Conversation::Outcome& outcome = seen.outcome;
    tally.served += outcome.served ? 1 : 0;
    campaign.served += outcome.served && !outcome.inLogin ? 1 : 0;
    campaign.deniedAfterLogin += outcome.deniedAfterLogin ? 1 : 0;
    tally.firings += outcome.hop == 0 ? 1 : 0;
    for (const Capture* capture : outcome.unbound)
        ++tally.unboundCaptures[capture->name];
    if (!outcome.destination.empty())
        ++countsFor(tally, outcome.destination, seen).redirects;
    if (outcome.inLogin && !outcome.writeDestination.empty())
        ++countsFor(tally, outcome.writeDestination, seen).accepted;
    if (outcome.verdict == Verdict::None)
        return;
    ++(outcome.verdict == Verdict::Accepted      ? tally.accepted
           : outcome.verdict == Verdict::Refused ? tally.refused
                                                 : tally.undecided);
    tally.guessed |= outcome.guessed;
    if (!outcome.writeDestination.empty() && outcome.verdict != Verdict::Unknown) {
        auto& counts = countsFor(tally, outcome.writeDestination, seen);
        ++(outcome.verdict == Verdict::Accepted ? counts.accepted : counts.refused);
        counts.guessed |= outcome.guessed;
    }
}

} // namespace basquin
