#include "detect/CostReading.h"

#include <cmath>

namespace basquin {
namespace {

// The loop whose rounds rose most, with that rise.
WeightedStack busiestLoop(const CostReading& before, const CostReading& after)
{
    WeightedStack busiest;
    for (WeightedStack loop : after.loops) {
        const auto same = std::ranges::find(before.loops, loop.stack, &WeightedStack::stack);
        loop.weight -= same == before.loops.end() ? 0 : same->weight;
        if (busiest.stack.empty() || loop.weight > busiest.weight)
            busiest = std::move(loop);
    }
    return busiest;
}

void addBusiestQuery(Finding& finding, const RequestTimeline& timeline, CostReading::Count count)
{
    std::map<std::string, int64_t> amounts;
    for (const auto& event : timeline.events)
        amounts[event.text] += event.type != "query" ? 0 : count == CostReading::Rows ? event.amount : 1;
    const auto most = std::ranges::max_element(timeline.events, {}, [&](const RequestTimeline::Event& event) {
        return event.stack ? amounts.at(event.text) : -1;
    });
    if (most == timeline.events.end())
        return;
    finding.stack = timeline.stackOf(*most);
    finding.setFact("Statement", briefSql(most->text));
}

// Two digits are all that an extrapolation is good for.
std::string roughly(double size)
{
    const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(size, 1.0))) - 1));
    return withThousands(static_cast<int64_t>(std::min(std::round(size / unit) * unit, 1e15)));
}

} // namespace

std::string_view nounOf(CostReading::Count count)
{
    constexpr std::array nouns{"rows read", "statements", "steps", "bytes allocated", "bytes answered"};
    return nouns.at(count);
}

std::string costText(CostReading::Count count, double amount)
{
    if (count >= CostReading::Allocated)
        return bytesText(amount) + (count == CostReading::Allocated ? " allocated" : " answered");
    return (amount < 10 ? upToDecimals(amount, 1) : withThousands(std::llround(amount))) + " "
        + std::string(nounOf(count));
}

std::optional<CostReading> readCost(Inspection& inspection, const Recipe& recipe, int64_t size)
{
    const Firing firing = inspection.mustStop() ? Firing() : inspection.fire(recipe, "rounds");
    CostReading reading{size};
    double most = -1;
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.inLogin)
            continue;
        if (!exchange.cost || exchange.response.failure)
            return std::nullopt;
        const Measurement& cost = *exchange.cost;
        const decltype(reading.counts) counts{cost.countOf(Metric::Rows), cost.countOf(Metric::Statements), cost.rounds,
                                              cost.bytes().value_or(0),
                                              static_cast<int64_t>(exchange.response.bodyBytes)};
        std::ranges::transform(reading.counts, counts, reading.counts.begin(), std::plus());
        reading.ms += cost.latencyWithoutGcMs();
        reading.leftSomething |= cost.threads > 0 || cost.executors > 0 || cost.held > 0;
        reading.loops.insert(reading.loops.end(), cost.sites.begin(), cost.sites.end());
        if (cost.latencyWithoutGcMs() > most)
            std::tie(most, reading.costliest) = std::pair(cost.latencyWithoutGcMs(), exchange.step);
    }
    return reading.costliest ? std::optional(std::move(reading)) : std::nullopt;
}

Finding growingCostOf(Inspection& inspection, const Recipe& recipe, const std::vector<CostReading>& readings,
                      CostReading::Count count, const std::string& sizeLabel)
{
    const CostReading& last = readings.back();
    Finding finding = makeFinding(Kind::GrowingCost, last.costliest->route, last.costliest->line);
    const WeightedStack loop = busiestLoop(readings.front(), last);
    // Rounds are counted, while samples of allocation may miss a loop that writes only a few kilobytes.
    const bool loopWritesTheAnswer = count == CostReading::Answered && loop.weight >= last.size - readings.front().size;
    if (count == CostReading::Steps || loopWritesTheAnswer) {
        finding.stack = loop.stack;
    } else {
        const bool ofQueries = count < CostReading::Steps;
        for (const Exchange& each :
             inspection.fire(recipe, ofQueries ? "profile=timeline" : "profile=allocation").exchanges) {
            if (!each.cost || each.step->route != finding.route)
                continue;
            if (ofQueries && each.cost->timeline)
                addBusiestQuery(finding, *each.cost->timeline, count);
            else
                setProfile(finding, each.cost->sites, Unit::Bytes);
        }
    }
    // A library's line, such as a template engine's, would make one fault of different pages.
    const std::string path(splitOnce(finding.route, '?').first);
    const std::string* frame = frameAtWork(finding.stack);
    finding.cause = frame && frame->starts_with(ownFrameMark) ? methodOf(*frame) : path;
    finding.id = findingIdOf(finding.kind, finding.route, finding.cause);
    finding.recipe = recipe;
    finding.proof = Finding::Proof::Evidence;
    finding.unit = count >= CostReading::Allocated ? Unit::Bytes : Unit::Count;
    finding.worst = static_cast<double>(last[count]);
    finding.growthAxes = {sizeLabel, std::string(nounOf(count))};
    for (const CostReading& reading : readings)
        finding.growth.emplace_back(reading.size, reading[count]);
    return finding;
}

void addBreakingSize(Inspection& inspection, Finding& finding, const std::function<double(double times)>& sizeFor)
{
    constexpr int firings = 3;
    const Policy& policy = inspection.settings.policy;
    std::optional<double> ms;
    double bytes = 0;
    for (int firing = 0; firing < firings && !inspection.mustStop() && ms.value_or(0) < 100; ++firing) {
        for (const Exchange& exchange : inspection.fire(finding.recipe).exchanges) {
            if (!exchange.cost || exchange.step->route != finding.route || exchange.response.location())
                continue;
            ms = std::min(exchange.cost->latencyWithoutGcMs(), ms.value_or(INFINITY));
            bytes = static_cast<double>(exchange.cost->bytes().value_or(0));
        }
    }
    if (!ms || *ms <= 0)
        return;
    const double ofTime = policy.latencyBudgetMs() / *ms;
    const double ofHeap = policy.heapBudgetKb() * 1024 / std::max(bytes, 1.0);
    finding.setFact("Breaks the budget",
                    (ofHeap < ofTime ? "of " + bytesText(policy.heapBudgetKb() * 1024) + " a request"
                                     : "of " + millisecondsText(policy.latencyBudgetMs()))
                        + (std::min(ofTime, ofHeap) > 1 ? " at about " + roughly(sizeFor(std::min(ofTime, ofHeap)))
                                                        : " already at " + withThousands(finding.growth.back().first))
                        + " (" + finding.growthAxes.value_or(Pairs::value_type()).first + ")");
}

} // namespace basquin
