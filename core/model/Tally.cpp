#include "model/Tally.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

void keepMost(std::vector<Operation>& kept, const std::vector<Operation>& more)
{
    constexpr size_t maxOperations = 24;
    for (const Operation& operation : more) {
        const auto known = std::ranges::find(kept, operation.text, &Operation::text);
        if (known == kept.end())
            kept.push_back(operation);
        else if (operation.count > known->count)
            *known = operation;
    }
    if (!more.empty())
        std::ranges::stable_sort(kept, std::greater(), &Operation::count);
    kept.resize(std::min(kept.size(), maxOperations));
}

} // namespace

void RouteTally::add(const Measurement& cost)
{
    newProbes += cost.newProbes.value_or(0);
    keepMost(operations, cost.operations);
    for (size_t i = 0; i < metrics.size(); ++i) {
        const auto amount = cost.amount(i);
        if (!amount)
            continue;
        MetricTally& metric = metrics.at(i);
        ++metric.count;
        metric.sum += *amount;
        metric.max = std::max(metric.max, *amount);
        metric.spread.add(*amount);
    }
}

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
    served += more.served;
    coldLatency.merge(more.coldLatency);
    for (size_t i = 0; i < metrics.size(); ++i) {
        MetricTally& metric = metrics.at(i);
        metric.count += more.metrics.at(i).count;
        metric.sum += more.metrics.at(i).sum;
        metric.max = std::max(metric.max, more.metrics.at(i).max);
        metric.spread.merge(more.metrics.at(i).spread);
    }
    keepMost(operations, more.operations);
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
    served += std::exchange(other.served, 0);
    deniedAfterLogin += std::exchange(other.deniedAfterLogin, 0);
    recent.merge(other.recent);
    other.recent.clear();
    for (size_t i = 0; i < other.routes.size(); ++i) {
        if (other.routes[i].requests == 0 && other.routes[i].captureMisses == 0 && other.routes[i].served == 0)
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
