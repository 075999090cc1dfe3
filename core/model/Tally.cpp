#include "model/Tally.h"

#include <algorithm>

namespace basquin {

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
