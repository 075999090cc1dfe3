#include "detect/RetentionSearch.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr double wantedFloorBytes = 50;
// With this many samples expected, three or more nearly always come.
constexpr double samplesThatShow = 8;
constexpr int64_t requestsForASuspect = 3;
constexpr int64_t firingsToTopUp = 100;
constexpr Duration maxTopUp = 15s;
constexpr Duration mostPatience = 10s;
constexpr int huntsPerHolder = 3;

} // namespace

double RetentionSearch::floorOf(const InputSource& source, const Gauges& gauges) const
{
    const int route = m_inspection.record.routes.numberOf(source.steps.back()->route);
    double floor = std::numeric_limits<double>::infinity();
    for (const Survivors& each : gauges.survivors) {
        if (each.route == route && each.steadyRequests >= requestsForASuspect)
            floor = std::min(floor, samplesThatShow * shareOf(each.intervalBytes, each.steadyRequests));
    }
    return floor;
}

bool RetentionSearch::sawOpening(const InputSource& source) const
{
    return !m_shares.contains(&source) || m_shares.at(&source).opening > 0;
}

// Warm-up loads classes too, but now and then.
bool RetentionSearch::sawLoadingClasses(const InputSource& source) const
{
    const auto share = m_shares.find(&source);
    return share != m_shares.end() && share->second.loading >= std::max(requestsForASuspect, share->second.firings / 4);
}

void RetentionSearch::topUp()
{
    Target& target = m_inspection.target;
    const Instant end = target.now() + std::min(maxTopUp, m_inspection.timeLeft() / 3);
    Share* current = nullptr;
    Instant since;
    // They share the time, so that one slow route does not take it all.
    const auto next = [&] {
        current = &std::ranges::min_element(m_shares, {}, [](const auto& each) {
                       return std::pair(each.second.finished, each.second.spent);
                   })->second;
        Recipe recipe = current->draw();
        since = target.now();
        return recipe;
    };
    const auto observe = [&](const Firing& firing) {
        const auto any = [&](auto test) {
            return std::ranges::any_of(firing.exchanges,
                                       [&](const Exchange& each) { return each.cost && test(*each.cost); })
                ? 1
                : 0;
        };
        current->spent += target.now() - since;
        current->finished |= ++current->firings >= firingsToTopUp;
        current->opening += any([](const Measurement& cost) { return cost.opened + cost.tasks + cost.threads > 0; });
        current->loading += any([](const Measurement& cost) { return cost.classes > 0; });
    };
    m_inspection.record.setActivity("Sampling what " + counted(std::ssize(m_shares), "route") + " keep");
    for (;;) {
        int64_t left = 0;
        bool allSent = true;
        for (const auto& [source, share] : m_shares) {
            left += share.finished ? 0 : firingsToTopUp - share.firings;
            allSent &= share.firings > 0;
        }
        const auto batch = left == 0 || (allSent && target.now() >= end)
            ? std::nullopt
            : m_hunt.sample(next, left, std::max<Duration>(end - target.now(), 1s), observe);
        if (!batch)
            return;
        m_descriptorsRose |= batch->descriptorsRose;
        current->finished |= batch->endedOnHeld; // more of it might drain a pool
    }
}

std::vector<Holder> RetentionSearch::suspectsIn(const Gauges& gauges)
{
    std::vector<Holder> suspects;
    for (const Survivors& each : gauges.survivors) {
        if (each.leftBy >= requestsForASuspect)
            suspects.push_back({each.route, "route " + std::to_string(each.route), "", "", each.steadyBytes,
                                each.steadyRequests, each.leftBy});
    }
    const auto isHarmless = [](const Holder& each) {
        return !each.bound.empty() || each.leftBy < requestsForASuspect
            || each.bytesPerRequest() < GrowthHunt::leastBytesPerFiring / 2;
    };
    std::erase_if(suspects, isHarmless);
    if (suspects.empty() || m_inspection.mustStop())
        return suspects;
    m_inspection.record.setActivity("Finding what holds the heap");
    suspects = m_inspection.target.holders(false).value_or(suspects);
    std::erase_if(suspects, isHarmless);
    std::ranges::stable_sort(suspects, std::greater(), &Holder::bytesPerRequest);
    return suspects;
}

std::vector<const InputSource*> RetentionSearch::sourcesToHunt() const
{
    std::vector<const InputSource*> chosen;
    std::map<std::string, int> huntsByPath;
    std::map<std::string, double> fastestByPath;
    for (const Holder& suspect : m_suspects) {
        const InputSource* source = m_inspection.sourceOf(suspect.route);
        const double rate = suspect.bytesPerRequest();
        const double fastest = fastestByPath.try_emplace(suspect.path, rate).first->second;
        if (std::ranges::count(m_sources, source) == 0 || std::ranges::count(chosen, source) > 0 || rate < fastest / 10
            || (m_inspection.hasShown(*source, isGrowth) && rate < GrowthHunt::ownRetentionBytes))
            continue;
        if (++huntsByPath[suspect.path] <= huntsPerHolder)
            chosen.push_back(source);
    }
    return chosen;
}

std::string RetentionSearch::limitsOf(const Gauges& gauges) const
{
    double worst = 0;
    int64_t coarse = 0;
    int64_t unsampled = 0;
    for (const auto& [source, share] : m_shares) {
        const double floor = floorOf(*source, gauges);
        unsampled += std::isinf(floor) ? 1 : 0;
        coarse += floor > wantedFloorBytes && !std::isinf(floor) ? 1 : 0;
        worst = std::isinf(floor) ? worst : std::max(worst, floor);
    }
    std::vector<std::string> limits;
    if (coarse > 0)
        limits.push_back("on " + counted(coarse, "slow route") + " only down to " + bytesText(worst) + " a request");
    if (unsampled > 0)
        limits.push_back("on " + counted(unsampled, "route") + " with too few requests only by the whole heap");
    return joined(limits, ", and ");
}

void RetentionSearch::findSuspects(const Gauges& collected)
{
    for (const InputSource* source : m_sources) {
        if (!m_inspection.hasShown(*source, isGrowth)
            && (floorOf(*source, collected) > wantedFloorBytes || !source->draw().isConstant()))
            m_shares[source].draw = withSomeFreshValues(source->draw);
    }
    m_hunt.startAfresh();
    topUp();
    const auto gauges = m_shares.empty() ? collected : m_hunt.lastGauges();
    if (auto obstacle = m_hunt.takeObstacle(); obstacle || !gauges) {
        m_check = obstacle.value_or(m_inspection.cutShort("what its routes keep had been sampled"));
        return;
    }
    m_check = Check::checked(limitsOf(*gauges));
    if (m_inspection.settings.policy.watches(Kind::Retention))
        m_suspects = suspectsIn(*gauges);
}

Check RetentionSearch::huntSuspects()
{
    Check check = m_check;
    const auto chosen = sourcesToHunt();
    for (size_t i = 0; i < chosen.size(); ++i) {
        m_inspection.record.setActivity("Looking for growth in " + chosen[i]->name);
        // The rest of triage gets as much time as two hunts.
        const Duration share = m_inspection.timeLeft() / static_cast<int64_t>(chosen.size() - i + 2);
        GrowthHunt hunt(m_inspection);
        hunt.setPatience(std::clamp(share, GrowthHunt::leastPatience, mostPatience));
        hunt.pursue(Kind::Retention, chosen[i]->draw);
        if (auto obstacle = hunt.takeObstacle(); obstacle && check.state == Check::State::Checked)
            check = *obstacle;
    }
    return check;
}

} // namespace basquin
