#include "detect/PercentileDetector.h"

#include "detect/LoadEvidence.h"

namespace basquin {
namespace {

// Far above the median, and slow enough for a person to notice, on enough requests for p99 to mean something.
constexpr double spreadFactor = 20;
constexpr double spreadFloorMs = 250;
constexpr int64_t spreadMinRequests = 200;
constexpr double victimShare = 0.5;
constexpr int overToConfirm = 2;
const std::vector<LoadProfile::Route> noRoutes;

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
    // Until the end, percentiles are still settling. A search for the limit goes past the budgets on purpose.
    m_soughtLimit = figures.limitHeld == true;
    for (int route = 0; figures.final && !m_soughtLimit && route < std::ssize(m_inspection.record.tally.routes);
         ++route)
        judge(route, figures);
}

void PercentileDetector::judge(int route, const LoadFigures& figures)
{
    const RouteTally& tally = m_inspection.record.tally.route(route);
    // Requests that were stuck are a finding of their own, so only a budget that was given is held against them too.
    const bool stuck = tally.failures.contains(Failure::Timeout) || tally.failures.contains(Failure::Cancelled);
    const Histogram warm = stuck && policy().watches(Kind::Hang) ? Histogram() : warmLatencyOf(tally);
    // A breach must also show without the starved stretches. If they are most of the run, nothing can be said.
    Histogram calm = tally.latency;
    Histogram calmWarm = warm;
    calm.remove(tally.starvedLatency);
    calmWarm.remove(warm.count() > 0 ? tally.starvedLatency : Histogram());
    const auto take = [&](std::optional<Finding> ofAll, std::optional<Finding> ofCalm) {
        if (!ofAll || isVictim(*ofAll, route, figures))
            return;
        if (calm.count() * 2 < tally.latency.count())
            return void(m_starved.insert(ofAll->kind));
        if (!ofCalm)
            return;
        for (const LoadProfile::Route& sampled : figures.profile ? figures.profile->routes : noRoutes) {
            if (sampled.route == route)
                setProfile(*ofCalm, sampled.stacks, Unit::Milliseconds);
        }
        const bool isGiven = policy().latencyMs || ofCalm->budget != policy().latencyBudgetMs();
        if (ofCalm->budget && !stuck && !areEnoughOver(isGiven ? calm : calmWarm, *ofCalm->budget))
            m_doubts.push_back({std::move(*ofCalm), route, isGiven});
        else
            stateFromFigures(m_inspection.record, std::move(*ofCalm), route);
    };
    take(judgeBudgets(route, tally.latency, warm), judgeBudgets(route, calm, calmWarm));
    take(judgeSpread(route, warm), judgeSpread(route, calmWarm));
}

// It spent most of its time behind a lock or a pool, and would keep its budget without that.
bool PercentileDetector::isVictim(const Finding& finding, int route, const LoadFigures& figures) const
{
    double waited = 0;
    for (const Contention& contention : figures.contention)
        waited += contention.shareByRoute.contains(route) ? contention.shareByRoute.at(route) : 0;
    const double medianMs = m_inspection.record.tally.route(route).latency.quantileMs(0.5);
    const bool isReported = std::ranges::any_of(m_inspection.ownFindings(Kind::Contention),
                                                [](const Finding& each) { return !each.tolerated; });
    // The waits are in the tail, so it is the usual request that says what it takes by itself.
    return isReported && waited >= victimShare && (!finding.budget || medianMs * (1 - waited) <= *finding.budget);
}

bool PercentileDetector::tryAlone(Doubt& doubt)
{
    Finding& finding = doubt.finding;
    finding.recipe = m_inspection.record.tally.route(doubt.route).slowest.value_or(Recipe()).leadingTo(finding.route);
    m_inspection.record.setActivity("Replaying latency on " + finding.route);
    int over = 0;
    int replays = 0;
    for (; over < overToConfirm && replays - over < overToConfirm; ++replays) {
        const Firing firing = m_inspection.mustStop() ? Firing() : m_inspection.fireAfresh(finding.recipe, "retime");
        if (m_inspection.mustStop())
            return false;
        over += std::ranges::any_of(firing.exchanges, [&](const Exchange& each) {
            const double ms = each.cost ? each.cost->ownLatencyMs() : millisecondsOf(each.roundTrip);
            return each.route == doubt.route && ms > finding.budget;
        });
    }
    recordScore(finding, over, replays, over == overToConfirm);
    if (finding.proof == Finding::Proof::Reproduced || doubt.isGiven)
        book().state(finding);
    else
        m_slowOnlyOnce.insert(doubt.route);
    return true;
}

void PercentileDetector::confirm()
{
    while (!m_doubts.empty() && tryAlone(m_doubts.back()))
        m_doubts.pop_back();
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
    // A budget that the user gave holds for every request. The default does not hold for a route's warm-up.
    for (const auto& [name, share, budgetMs] :
         percentileBudgets(m_inspection.settings.thresholds, policy().latencyBudgetMs())) {
        const Histogram& latency = name == "p99" && !policy().latencyMs ? warm : all;
        if (latency.count() == 0 || latency.quantileMs(share) <= budgetMs)
            continue;
        Finding finding = findingOn(route, Kind::Latency, latency.quantileMs(share));
        finding.budget = budgetMs;
        finding.count = std::max<int64_t>(1, latency.countAboveMs(budgetMs));
        finding.summary = "Its " + name + " was " + amountText(finding.worst, finding.unit) + ", against a budget of "
            + millisecondsText(budgetMs) + ".";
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
    const double farAbove = std::max(spreadFloorMs, spreadFactor * median);
    if (tail < farAbove || !areEnoughOver(warm, farAbove))
        return std::nullopt;
    Finding finding = findingOn(route, Kind::LatencySpread, tail);
    finding.count = warm.countAboveMs(farAbove);
    finding.tolerated = tail <= policy().latencyMs;
    finding.summary =
        "Its p99 was " + millisecondsText(tail) + ", while its median was " + millisecondsText(median) + ".";
    return finding;
}

Check PercentileDetector::conclude(Kind kind) const
{
    const CampaignRecord& record = m_inspection.record;
    if (m_soughtLimit)
        return kind == Kind::Latency ? Check::checked("up to the limit") : Check::off("the load rose in steps");
    if (kind == Kind::Latency && !m_doubts.empty()
        && (m_inspection.settings.triage > Duration() || std::ranges::any_of(m_doubts, &Doubt::isGiven)))
        return Check::incomplete("a route was over its budget, but by too few requests to tell",
                                 "Run for longer, or give it more --triage.");
    const int64_t needed = kind == Kind::LatencySpread ? spreadMinRequests : 1;
    std::vector<std::string> tooFew;
    bool timed = false;
    for (int route = 0; route < std::ssize(record.tally.routes); ++route) {
        const RouteTally& tally = record.tally.routes[static_cast<size_t>(route)];
        const int64_t cold = kind == Kind::Latency && policy().latencyMs ? 0 : tally.coldLatency.count();
        timed |= tally.latency.count() > 0;
        if (tally.latency.count() - cold < needed || m_slowOnlyOnce.contains(route)
            || std::ranges::count(m_doubts, route, &Doubt::route) > 0)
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
