#include "detect/PercentileDetector.h"

#include "detect/LoadEvidence.h"

namespace basquin {
namespace {

// Far above the median, and slow enough for a person to notice, on enough requests for p99 to mean something.
constexpr double spreadFactor = 20;
constexpr double spreadFloorMs = 250;
constexpr int64_t spreadMinRequests = 200;

Histogram warmLatencyOf(const RouteTally& tally)
{
    Histogram warm = tally.latency;
    warm.remove(tally.coldLatency);
    return warm;
}

} // namespace

PercentileDetector::PercentileDetector(Inspection& inspection)
    : Detector(inspection,
               inspection.settings.mode == CampaignMode::Load ? std::vector{Kind::Latency, Kind::LatencySpread}
                                                              : std::vector<Kind>())
{
}

void PercentileDetector::observeLoad(const LoadFigures& figures)
{
    // Until the end, percentiles are still settling.
    for (int route = 0; figures.final && route < std::ssize(m_inspection.record.tally.routes); ++route) {
        const RouteTally& tally = m_inspection.record.tally.route(route);
        // Requests that were stuck are a finding of their own, so only a budget that was given is held against them
        // too.
        const bool stuck = tally.failures.contains(Failure::Timeout) || tally.failures.contains(Failure::Cancelled);
        const Histogram warm = stuck && policy().watches(Kind::Hang) ? Histogram() : warmLatencyOf(tally);
        // A breach must also show without the starved stretches. If they are most of the run, nothing can be said.
        Histogram calm = tally.latency;
        Histogram calmWarm = warm;
        calm.remove(tally.starvedLatency);
        calmWarm.remove(warm.count() > 0 ? tally.starvedLatency : Histogram());
        const auto take = [&](std::optional<Finding> ofAll, std::optional<Finding> ofCalm) {
            if (ofAll && calm.count() * 2 < tally.latency.count())
                m_starved.insert(ofAll->kind);
            else if (ofAll && ofCalm)
                stateFromFigures(m_inspection.record, std::move(*ofCalm), route);
        };
        take(judgeBudgets(route, tally.latency, warm), judgeBudgets(route, calm, calmWarm));
        take(judgeSpread(route, warm), judgeSpread(route, calmWarm));
    }
}

Finding PercentileDetector::findingOn(int route, Kind kind, double worstMs) const
{
    const RouteTable::Route& named = *m_inspection.record.routes.find(route);
    Finding finding = makeFinding(kind, named.text, named.line);
    finding.worst = worstMs;
    finding.setFact("Slowest request", millisecondsText(m_inspection.record.tally.route(route).latency.maxMs()));
    return finding;
}

std::optional<Finding> PercentileDetector::judgeBudgets(int route, const Histogram& all, const Histogram& warm) const
{
    struct Threshold {
        std::string name;
        double share;
        std::optional<double> budgetMs;
        const Histogram& latency;
    };
    // A budget that the user gave holds for every request. The default does not hold for a route's warm-up.
    const LoadThresholds& given = m_inspection.settings.thresholds;
    for (const auto& [name, share, budgetMs, latency] :
         {Threshold{"p50", 0.5, given.p50Ms, all}, Threshold{"p90", 0.9, given.p90Ms, all},
          Threshold{"p99", 0.99, policy().latencyBudgetMs(), policy().latencyMs ? all : warm},
          Threshold{"p99.9", 0.999, given.p999Ms, all}}) {
        if (!budgetMs || latency.count() == 0 || latency.quantileMs(share) <= *budgetMs)
            continue;
        Finding finding = findingOn(route, Kind::Latency, latency.quantileMs(share));
        finding.budget = budgetMs;
        finding.count = std::max<int64_t>(1, latency.countAboveMs(*budgetMs));
        finding.summary = "Its " + name + " was " + amountText(finding.worst, finding.unit) + ", against a budget of "
            + millisecondsText(*budgetMs) + ".";
        return finding;
    }
    return std::nullopt;
}

std::optional<Finding> PercentileDetector::judgeSpread(int route, const Histogram& warm) const
{
    if (warm.count() < spreadMinRequests)
        return std::nullopt;
    const double median = warm.quantileMs(0.5);
    const double tail = warm.quantileMs(0.99);
    if (tail < spreadFloorMs || tail < spreadFactor * median)
        return std::nullopt;
    Finding finding = findingOn(route, Kind::LatencySpread, tail);
    finding.count = warm.countAboveMs(std::max(spreadFloorMs, spreadFactor * median));
    finding.tolerated = tail <= policy().latencyMs;
    finding.summary =
        "Its p99 was " + millisecondsText(tail) + ", while its median was " + millisecondsText(median) + ".";
    return finding;
}

Check PercentileDetector::conclude(Kind kind) const
{
    const CampaignRecord& record = m_inspection.record;
    const int64_t needed = kind == Kind::LatencySpread ? spreadMinRequests : 1;
    std::vector<std::string> tooFew;
    bool timed = false;
    for (int route = 0; route < std::ssize(record.tally.routes); ++route) {
        const RouteTally& tally = record.tally.routes[static_cast<size_t>(route)];
        const int64_t cold = kind == Kind::Latency && policy().latencyMs ? 0 : tally.coldLatency.count();
        timed |= tally.latency.count() > 0;
        if (tally.latency.count() - cold < needed)
            tooFew.push_back(record.routes.find(route)->text);
    }
    if (m_starved.contains(kind))
        return Check::incomplete("other processes took the CPU while a route was slow", "Run it on a quiet machine.");
    if (!timed)
        return Check::incomplete("no request was timed");
    return Check::checked(tooFew.empty() ? ""
                                         : counted(std::ssize(tooFew), "route")
                                  + " had too few requests to judge: " + elided(joined(tooFew, ", "), 200));
}

Result<bool> PercentileDetector::reproduce(Finding& /*finding*/)
{
    return cannotTell("it is a percentile under load, which single requests cannot show; run the load again");
}

} // namespace basquin
