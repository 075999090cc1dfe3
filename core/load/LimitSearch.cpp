#include "load/LimitSearch.h"

#include "common/Text.h"

#include <numeric>

namespace basquin {
namespace {

// A step with less than this over the best before it has gained nothing.
constexpr double leastGain = 1.1;
constexpr size_t flatStepsShown = 2;
constexpr int maxHalvings = 3;
constexpr double fullShare = 0.85;
constexpr double leastShareOfCores = 0.25;
constexpr double collectingShare = 0.2;
constexpr double dependencyShare = 0.5;
constexpr const char* dependency = "dependency";

std::string percentText(double share)
{
    return fixed(100 * std::min(share, 1.0), 0) + "%";
}

} // namespace

LimitSearch::LimitSearch(int maxUsers, double p99Ms, const LoadThresholds& thresholds, const RouteTable& routes)
    : m_maxUsers(maxUsers)
    , m_p99Ms(p99Ms)
    , m_thresholds(thresholds)
    , m_routes(routes)
{
}

LimitSearch::Cause LimitSearch::causeIn(const Figures& figures)
{
    if (figures.driverCores > fullShare * figures.driverThreads)
        return {"driver",
                "The driver's threads were busy all the time, so the target may have more. Try more --workers."};
    if (!figures.profile)
        return {};
    const LoadProfile& profile = *figures.profile;
    if (const auto found = contentionIn(profile, figures.tally, figures.replicas, false); !found.empty())
        return {found.front().bottleneck.sort == "lock" ? "lock" : "pool", contentionText(found.front())};
    if (const double paused = shareOf(profile.gcMs, profile.ms); paused >= collectingShare)
        return {"collection", "The JVM stood still for collections " + percentText(paused) + " of the time."};
    const double ownCores = profile.processors ? shareOf(profile.processors->ownMs, profile.ms) : 0;
    const double driverCores = figures.sharesMachine ? figures.driverCores : 0;
    // Others may keep the machine busy, while these two want next to nothing of it.
    if (const double busy = busyShareOf(profile);
        busy >= fullShare && ownCores + driverCores >= leastShareOfCores * profile.cores) {
        const std::string text = "The processors were " + percentText(busy) + " busy: the JVM used "
            + fixed(ownCores, 1) + " of " + counted(profile.cores, "core");
        return {driverCores > ownCores ? "driver" : "cpu",
                text + (figures.sharesMachine ? ", and the driver " + fixed(driverCores, 1) + "." : ".")};
    }
    if (profile.wasFull())
        return {"workers", "All of Tomcat's " + counted(profile.workers, "worker") + " were taken."};
    const int64_t allMs = std::transform_reduce(profile.routes.begin(), profile.routes.end(), int64_t{0}, std::plus(),
                                                [](const auto& route) { return route.ms; });
    const auto waits = largestFirst(profile.dependencies);
    if (waits.empty() || shareOf(waits.front().second, allMs) < dependencyShare)
        return {};
    return {dependency,
            "Requests spent " + percentText(shareOf(waits.front().second, allMs)) + " of their time waiting for "
                + waits.front().first + ", which gave no more when asked for more."};
}

std::string LimitSearch::brokenBudget(const Tally& tally) const
{
    const RouteTally total = tally.total();
    int64_t errors = total.serverErrors();
    for (const auto& [failure, count] : total.failures)
        errors += count;
    if (total.latency.count() == 0)
        return "no request was answered";
    if (shareOf(errors, total.requests) > m_thresholds.errorShare)
        return withThousands(errors) + " of " + counted(total.requests, "request") + " failed";
    for (const auto& [name, share, budgetMs] : percentileBudgets(m_thresholds, m_p99Ms)) {
        for (int route = -1; route < std::ssize(tally.routes); ++route) {
            const Histogram& latency = route < 0 ? total.latency : tally.routes[static_cast<size_t>(route)].latency;
            if (latency.count() > 0 && latency.quantileMs(share) > budgetMs && areEnoughOver(latency, budgetMs))
                return (route < 0 ? "" : m_routes.find(route)->text + "  had ") + name + " "
                    + millisecondsText(latency.quantileMs(share)) + ", against " + millisecondsText(budgetMs);
        }
    }
    // A step of very slow requests has few.
    return total.latency.quantileMs(0.5) > m_p99Ms ? "most requests took over " + millisecondsText(m_p99Ms) : "";
}

void LimitSearch::endStep(Figures figures)
{
    const RouteTally total = figures.tally.total();
    const LimitStep step{*m_users, total.requests, static_cast<double>(total.requests) / figures.seconds,
                         percentilesOf(total.latency), brokenBudget(figures.tally)};
    m_steps.push_back({step, causeIn(figures), std::move(figures)});
    std::ranges::sort(m_steps, {}, [](const Measured& each) { return each.step.users; });
    m_users = nextUsers();
}

std::optional<int> LimitSearch::nextUsers()
{
    const auto broken = std::ranges::find_if(m_steps, [](const Measured& each) { return !each.step.broke.empty(); });
    if (broken == m_steps.end()) {
        const int last = m_steps.back().step.users;
        return last == m_maxUsers || hasLevelledOff(flatStepsShown) ? std::nullopt
                                                                    : std::optional(std::min(2 * last, m_maxUsers));
    }
    // Throughput was still rising, so the limit lies between the last step that held and this one.
    if (broken == m_steps.begin() || broken->step.requestsPerSecond < leastGain * best()->step.requestsPerSecond)
        return std::nullopt;
    const int held = std::prev(broken)->step.users;
    const int between = (held + broken->step.users) / 2;
    return between > held && ++m_halvings <= maxHalvings ? std::optional(between) : std::nullopt;
}

const LimitSearch::Measured* LimitSearch::best() const
{
    const Measured* best = nullptr;
    for (auto each = m_steps.begin(); each != m_steps.end() && each->step.broke.empty(); ++each)
        best = !best || each->step.requestsPerSecond > best->step.requestsPerSecond ? &*each : best;
    return best;
}

bool LimitSearch::hasLevelledOff(size_t forSteps) const
{
    double before = 0;
    double since = 0;
    for (size_t i = 0; i < m_steps.size(); ++i) {
        double& most = i + forSteps < m_steps.size() ? before : since;
        most = std::max(most, m_steps[i].step.requestsPerSecond);
    }
    return since < leastGain * before;
}

// Nobody waits for a lock or a pool until there is one user too many, so the step after the knee counts too.
const LimitSearch::Measured* LimitSearch::saturated() const
{
    if (m_steps.empty())
        return nullptr;
    const auto rateOf = [](const Measured& each) { return each.step.requestsPerSecond; };
    const double most = rateOf(*std::ranges::max_element(m_steps, {}, rateOf));
    const auto knee = std::ranges::find_if(m_steps, [&](const auto& each) { return leastGain * rateOf(each) >= most; });
    for (auto each = knee; each != m_steps.end() && each - knee <= 1; ++each) {
        if (each->cause.name == "lock" || each->cause.name == "pool")
            return &*each;
    }
    const Measured* waitsOnOthers = nullptr;
    for (auto each = knee; each != m_steps.end() && !(waitsOnOthers && each - knee > 1); ++each) {
        if (each->cause.name == dependency)
            waitsOnOthers = each == knee ? nullptr : &*each;
        else if (!each->cause.name.empty())
            return &*each;
    }
    return waitsOnOthers;
}

const LimitSearch::Figures* LimitSearch::tellingFigures() const
{
    const Measured* step = saturated();
    return step ? &step->figures : m_steps.empty() ? nullptr : &m_steps.back().figures;
}

LimitSummary LimitSearch::summary() const
{
    LimitSummary limit;
    for (const Measured& each : m_steps) {
        limit.steps.push_back(each.step);
        limit.reached |= !each.step.broke.empty();
    }
    limit.reached |= hasLevelledOff(1) || (!m_users && saturated() && saturated()->cause.name != dependency);
    if (const Measured* step = best())
        std::tie(limit.requestsPerSecond, limit.users) = std::tie(step->step.requestsPerSecond, step->step.users);
    if (const Measured* step = limit.reached ? saturated() : nullptr)
        std::tie(limit.saturated, limit.explanation) = std::tie(step->cause.name, step->cause.explanation);
    else if (limit.reached && !m_steps.back().figures.profile)
        limit.explanation = "What ran out is not known, since the valve's threads were not sampled.";
    else if (limit.reached)
        limit.explanation = "No processor, collector, lock, pool, worker or dependency was seen to run out.";
    return limit;
}

} // namespace basquin
