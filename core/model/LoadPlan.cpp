#include "model/LoadPlan.h"

#include <cmath>

namespace basquin {

Duration LoadPlan::dueTime(int64_t index) const
{
    const double perSecond = rate.value_or(1);
    const double rampSeconds = secondsOf(ramp);
    const auto count = static_cast<double>(index);
    // The rate rises evenly through the ramp, which therefore holds half as many requests.
    if (count < perSecond * rampSeconds / 2)
        return fromSeconds(std::sqrt(2 * count * rampSeconds / perSecond));
    return fromSeconds(count / perSecond + rampSeconds / 2);
}

Duration LoadPlan::warmUpFor(std::optional<Duration> duration, std::optional<int64_t> requests) const
{
    constexpr Duration longest = std::chrono::seconds(10);
    constexpr int partOfTheRun = 5;
    if (warmUp || ramp > Duration() || requests)
        return warmUp.value_or(Duration());
    return duration ? std::min(longest, *duration / partOfTheRun) : longest;
}

std::vector<PercentileBudget> percentileBudgets(const LoadThresholds& thresholds, double p99Ms)
{
    std::vector<PercentileBudget> budgets;
    for (const auto& [name, share, ms] :
         {std::tuple("p50", 0.5, thresholds.p50Ms), std::tuple("p90", 0.9, thresholds.p90Ms),
          std::tuple("p99", 0.99, std::optional(p99Ms)), std::tuple("p99.9", 0.999, thresholds.p999Ms)}) {
        if (ms)
            budgets.push_back({name, share, *ms});
    }
    return budgets;
}

bool areEnoughOver(const Histogram& latency, double budgetMs)
{
    constexpr int64_t enough = 5;
    return latency.countAboveMs(budgetMs) >= enough;
}

} // namespace basquin
