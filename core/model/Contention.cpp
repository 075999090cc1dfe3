#include "model/Contention.h"

#include "common/Text.h"
#include "model/Frames.h"

#include <numeric>

namespace basquin {
namespace {

// A closed loop at full speed meets every lock now and then. It counts when it takes a good part of all the time, or
// most of one slow route's.
constexpr double leastShareOfAll = 0.2;
constexpr double leastWaitMs = 5;
constexpr double leastShareOfARoute = 0.5;
constexpr double leastWaitOfARouteMs = 250;
constexpr double busyMachine = 0.85;
constexpr double leastShareOfAHint = 0.05;

template <typename Rows>
double totalMsOf(const Rows& rows)
{
    return std::transform_reduce(rows.begin(), rows.end(), 0.0, std::plus(),
                                 [](const auto& row) { return static_cast<double>(row.ms); });
}

template <typename Rows>
double msOfRoute(const Rows& rows, int route)
{
    const auto row = std::ranges::find_if(rows, [route](const auto& each) { return each.route == route; });
    return row == rows.end() ? 0 : static_cast<double>(row->ms);
}

bool wasStuck(const RouteTally& route)
{
    return route.failures.contains(Failure::Timeout) || route.failures.contains(Failure::Cancelled);
}

// With no core to spare, a lock's holder waits for one like everyone else, and the lock is not what is short.
bool onlyLacksCores(const Bottleneck& bottleneck, const LoadProfile& profile)
{
    return !bottleneck.heldIdle && busyShareOf(profile) >= busyMachine;
}

} // namespace

double busyShareOf(const LoadProfile& profile)
{
    if (!profile.processors)
        return 0;
    const ProcessorUse& use = *profile.processors;
    return std::max(shareOf(use.busyMs, use.capacityMs), shareOf(use.ownMs, profile.ms * profile.cores));
}

std::vector<Contention> contentionIn(const LoadProfile& profile, const Tally& tally, int replicas, bool queuedInDriver)
{
    std::vector<Contention> found;
    for (const Bottleneck& bottleneck :
         profile.samples < leastSamplesOfLoad ? std::vector<Bottleneck>() : profile.bottlenecks) {
        const bool holdsUpTheQueue = bottleneck.sort == "carriers"
            ? profile.wasFull()
            : (profile.wasFull() || queuedInDriver) && 2 * totalMsOf(bottleneck.waits) > totalMsOf(profile.routes);
        Contention contention{bottleneck};
        double lostMs = 0;
        double allMs = 0;
        bool ruinsARoute = false;
        for (int route = 0; route < std::ssize(tally.routes); ++route) {
            const RouteTally& figures = tally.routes[static_cast<size_t>(route)];
            if (figures.latency.count() == 0 || wasStuck(figures)) // that is a finding of its own
                continue;
            const double insideMs = msOfRoute(profile.routes, route);
            const double tookMs = std::max(insideMs, figures.latency.totalMs() / replicas);
            const double waitedMs = msOfRoute(bottleneck.waits, route) + (holdsUpTheQueue ? tookMs - insideMs : 0);
            const double meanWaitMs = waitedMs * replicas / static_cast<double>(figures.latency.count());
            allMs += tookMs;
            if (waitedMs <= 0)
                continue;
            lostMs += waitedMs;
            contention.shareByRoute[route] = waitedMs / tookMs;
            contention.longestMeanWaitMs = std::max(contention.longestMeanWaitMs, meanWaitMs);
            ruinsARoute |= waitedMs >= leastShareOfARoute * tookMs && meanWaitMs >= leastWaitOfARouteMs
                && figures.latency.count() >= leastSamplesOfLoad;
        }
        contention.share = shareOf(lostMs, allMs);
        const bool limitsAll = contention.share >= leastShareOfAll && contention.longestMeanWaitMs >= leastWaitMs;
        if ((limitsAll || ruinsARoute) && !onlyLacksCores(bottleneck, profile))
            found.push_back(std::move(contention));
    }
    std::ranges::sort(found, std::greater(), &Contention::share);
    return found;
}

bool starvationMayHideContention(const LoadProfile& profile, const Tally& tally)
{
    int64_t calmMinusStarved = 0;
    for (const RouteTally& route : tally.routes)
        calmMinusStarved += route.latency.count() - 2 * route.starvedLatency.count();
    return calmMinusStarved < 0 && std::ranges::any_of(profile.bottlenecks, [&](const Bottleneck& bottleneck) {
               return bottleneck.heldIdle
                   && totalMsOf(bottleneck.waits) >= leastShareOfAHint * totalMsOf(profile.routes);
           });
}

std::string siteOf(const Bottleneck& bottleneck)
{
    const auto asking = sitesOf(bottleneck.waiters);
    const auto holding = bottleneck.holders.empty() ? asking : sitesOf(bottleneck.holders);
    if (holding.empty())
        return {};
    // The holder may be deep in a helper. It took the lock where the others ask for it.
    for (const std::string& frame : *holding.front().stack) {
        const auto isThere = [&](const ProfileSite& site) { return methodOf(site.frame) == methodOf(frame); };
        if (frame.starts_with(ownFrameMark) && std::ranges::any_of(asking, isThere))
            return std::string(methodOf(frame));
    }
    return std::string(methodOf(holding.front().frame));
}

std::string contentionText(const Contention& contention)
{
    const Bottleneck& bottleneck = contention.bottleneck;
    const std::string site(lastParts(siteOf(bottleneck), 2));
    const std::string text =
        "Requests spent " + fixed(100 * contention.share, 0) + "% of their time waiting for " + bottleneck.name;
    if (bottleneck.holders.empty())
        return text + (site.empty() ? "." : ", in " + site + ".");
    return text
        + (bottleneck.sort == "carriers" ? ": " + site + " pins its virtual thread" : ", which " + site + " holds")
        + " while " + bottleneck.heldWhile + ".";
}

} // namespace basquin
