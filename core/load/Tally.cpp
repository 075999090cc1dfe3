#include "load/Tally.h"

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
    auto& counts = route.destinations.at(declared ? destination : seen.secrets.redact(destination));
    if (counts.sampleRequest.empty() && seen.response.location()) {
        counts.sampleRequest = elided(describe(seen.step, seen.recipe), 500);
        counts.sampleLocation = elided(seen.secrets.redact(*seen.response.location()), 500);
    }
    return counts;
}

} // namespace

int64_t RouteTally::serverErrors() const
{
    int64_t count = 0;
    for (auto status = statuses.lower_bound(500); status != statuses.end(); ++status)
        count += status->second;
    return count;
}

void RouteTally::merge(const RouteTally& more)
{
    if (more.slowest && (!slowest || more.latency.maxMs() > latency.maxMs()))
        slowest = more.slowest;
    write |= more.write;
    firings += more.firings;
    requests += more.requests;
    for (const auto& [status, count] : more.statuses)
        statuses[status] += count;
    for (const auto& [failure, count] : more.failures)
        failures[failure] += count;
    latency.merge(more.latency);
    captureMisses += more.captureMisses;
    for (const auto& [name, count] : more.unboundCaptures)
        unboundCaptures[name] += count;
    destinations.merge(more.destinations);
    accepted += more.accepted;
    refused += more.refused;
    undecided += more.undecided;
    guessed |= more.guessed;
    maxBytes = std::max(maxBytes, more.maxBytes);
    bytes.merge(more.bytes);
    newProbes += more.newProbes;
}

RouteTally& Tally::route(int number)
{
    const auto index = static_cast<size_t>(number);
    if (index >= routes.size())
        routes.resize(index + 1);
    return routes[index];
}

void Tally::record(int routeNumber, const Observation& seen)
{
    RouteTally& tally = route(routeNumber);
    ++tally.requests;
    tally.write = seen.step.isWrite();
    ++(seen.response.failure ? tally.failures[*seen.response.failure] : tally.statuses[seen.response.status]);
    if (!tally.slowest || (seen.latency && millisecondsOf(*seen.latency) > tally.latency.maxMs()))
        tally.slowest = seen.recipe;
    if (seen.latency) {
        tally.latency.record(*seen.latency);
        recent.record(*seen.latency);
    }

    const Conversation::Outcome& outcome = seen.outcome;
    tally.firings += outcome.hop == 0 ? 1 : 0;
    for (const Capture* capture : outcome.unbound)
        ++tally.unboundCaptures[capture->name];
    if (!outcome.destination.empty())
        ++countsFor(tally, outcome.destination, seen).redirects;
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

void Tally::drain(Tally& other)
{
    iterations += std::exchange(other.iterations, 0);
    recent.merge(other.recent);
    other.recent.clear();
    for (size_t i = 0; i < other.routes.size(); ++i) {
        if (other.routes[i].requests == 0 && other.routes[i].captureMisses == 0)
            continue;
        route(static_cast<int>(i)).merge(other.routes[i]);
        Destinations destinations = std::move(other.routes[i].destinations);
        destinations.resetCounts();
        other.routes[i] = {};
        other.routes[i].destinations = std::move(destinations);
    }
}

RouteTally Tally::total() const
{
    RouteTally sum;
    for (const RouteTally& each : routes)
        sum.merge(each);
    return sum;
}

} // namespace basquin
