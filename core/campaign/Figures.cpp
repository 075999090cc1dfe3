#include "campaign/Figures.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr size_t maxOverallDestinations = 100;

RouteSummary summarise(const RouteTally& tally, const RouteTable::Route& route, bool measuresCoverage)
{
    RouteSummary summary;
    summary.route = route.text;
    summary.line = route.line;
    summary.firings = tally.firings;
    summary.requests = tally.requests;
    for (const auto& [status, count] : tally.statuses)
        summary.statuses[std::to_string(status)] = count;
    for (const auto& [failure, count] : tally.failures)
        summary.failures[std::string(nameOf(failure))] = count;
    summary.latencyMs = percentilesOf(tally.latency);
    if (tally.slowest)
        summary.slowestInput = describe(tally.slowest->leadingTo(route.text));
    summary.latencyDistributionMs = tally.latency.spreadMs().ranges();
    summary.served = tally.served;
    for (size_t i = 0; i < tally.metrics.size(); ++i) {
        if (const MetricTally& metric = tally.metrics.at(i); metric.count > 0)
            summary.metrics.at(i) = {metric.sum / static_cast<double>(metric.count), metric.max,
                                     metric.spread.ranges()};
    }
    summary.operations = tally.operations;
    if (measuresCoverage)
        summary.newProbes = tally.newProbes;
    for (const auto& [destination, counts] : tally.destinations.all()) {
        summary.redirects += counts.redirects;
        summary.redirectTargets[destination] = counts.redirects;
        summary.destinations.push_back({destination, counts.redirects, counts.accepted, counts.refused, counts.guessed,
                                        counts.sampleRequest, counts.sampleLocation});
    }
    std::stable_sort(summary.destinations.begin(), summary.destinations.end(),
                     [](const auto& a, const auto& b) { return a.redirects > b.redirects; });
    summary.captureMisses = tally.captureMisses;
    summary.unboundCaptures = tally.unboundCaptures;
    if (tally.write)
        summary.writes = WriteCounts{tally.accepted, tally.refused, tally.undecided, tally.guessed};
    return summary;
}

void add(Counts& to, const Counts& more)
{
    for (const auto& [key, count] : more)
        to[key] += count;
}

void keepLargest(Counts& counts)
{
    if (counts.size() <= maxOverallDestinations)
        return;
    const auto ranked = largestFirst(counts);
    counts.clear();
    for (size_t i = 0; i < ranked.size(); ++i)
        counts[i < maxOverallDestinations ? ranked[i].first : std::string(Destinations::other)] += ranked[i].second;
}

} // namespace

void fillFigures(Summary& summary, const Tally& tally, const RouteTable& routes)
{
    const RouteTally total = tally.total();
    summary.iterations = tally.iterations;
    summary.requests = total.requests;
    summary.latencyMs = percentilesOf(total.latency);
    summary.latencyHistogram = total.latency.encoded();
    summary.captureMisses = total.captureMisses;
    summary.writes = {total.accepted, total.refused, total.undecided, total.guessed};
    summary.redirects = 0;
    summary.redirectTargets = summary.statuses = summary.failures = {};
    summary.routes.clear();
    for (size_t i = 0; i < routes.all().size(); ++i) {
        static const RouteTally unvisited;
        if (!routes.all()[i].expected && (i >= tally.routes.size() || tally.routes[i].requests == 0))
            continue;
        const RouteSummary& route = summary.routes.emplace_back(
            summarise(i < tally.routes.size() ? tally.routes[i] : unvisited, routes.all()[i],
                      summary.coverage && summary.mode != CampaignMode::Load));
        summary.redirects += route.redirects;
        add(summary.redirectTargets, route.redirectTargets);
        add(summary.statuses, route.statuses);
        add(summary.failures, route.failures);
    }
    keepLargest(summary.redirectTargets);
}

RedirectCounts redirectCountsOf(const Summary& summary)
{
    RedirectCounts counts;
    for (const RouteSummary& route : summary.routes) {
        for (const DestinationSummary& destination : route.destinations) {
            counts.accepted += destination.accepted;
            counts.refused += destination.refused;
        }
    }
    counts.unknown = summary.redirects - counts.accepted - counts.refused;
    return counts;
}

std::vector<std::string> doubtsAbout(const Summary& summary)
{
    std::vector<std::string> notFound;
    std::vector<std::string> neverSent;
    for (const RouteSummary& route : summary.routes) {
        if (route.statuses.size() == 1 && route.statuses.contains("404"))
            notFound.push_back(std::to_string(route.line));
        if (route.requests == 0 && route.captureMisses > 0)
            neverSent.push_back(std::to_string(route.line));
    }
    const auto lines = [](const std::vector<std::string>& numbers) {
        return (numbers.size() == 1 ? "Line " : "Lines ") + elided(joined(numbers, ", "), 80);
    };
    std::vector<std::string> doubts;
    if (!notFound.empty())
        doubts.push_back(lines(notFound) + " only ever got 404. Paths are relative to " + summary.target.url + ".");
    if (!neverSent.empty())
        doubts.push_back(lines(neverSent) + " could never be sent, because a capture never bound.");
    if (summary.login && summary.login->state == LoginProof::State::Unproved)
        doubts.push_back("Nothing shows whether the login works: " + summary.login->reason + ".");
    return doubts;
}

} // namespace basquin
