#include "report/Comparison.h"

#include "report/Wording.h"

#include <algorithm>

namespace basquin {
namespace {

using Reason = std::optional<std::string>;
using Routes = std::map<std::string, const RouteSummary*>;

// A smaller difference between two worst values is within what two runs of one build show.
constexpr double changeFactor = 1.5;

Routes routesOf(const Summary& summary)
{
    Routes routes;
    for (const RouteSummary& route : summary.routes)
        routes[route.route] = &route;
    return routes;
}

bool isFault(const Finding& finding)
{
    return finding.proof != Finding::Proof::NotReproduced && !finding.tolerated;
}

Reason howChanged(const Finding& before, const Finding& after)
{
    if (isFault(before) != isFault(after))
        return "it was " + proofText(before) + ", and is now " + proofText(after);
    // For the graver kinds, the worst value says how long the campaign ran.
    if (hasTrait(before.kind, KindInfo::HarmsTarget) || !before.worst || !after.worst || before.unit != after.unit)
        return std::nullopt;
    if (std::max(*before.worst, *after.worst) <= changeFactor * std::min(*before.worst, *after.worst))
        return std::nullopt;
    return std::string(after.worst > before.worst ? "worse" : "better") + ", from "
        + amountText(before.worst, before.unit) + " to " + amountText(after.worst, after.unit);
}

// No budget is the loosest of all.
bool isLooser(std::optional<double> before, std::optional<double> after)
{
    return before && (!after || *after > *before);
}

bool budgetIsLooser(Kind kind, const CampaignSetup& before, const CampaignSetup& after)
{
    switch (kind) {
    case Kind::Latency:
        return after.policy.latencyBudgetMs() > before.policy.latencyBudgetMs()
            || isLooser(before.thresholds.p50Ms, after.thresholds.p50Ms)
            || isLooser(before.thresholds.p90Ms, after.thresholds.p90Ms)
            || isLooser(before.thresholds.p999Ms, after.thresholds.p999Ms);
    case Kind::Heap:
        return after.policy.heapBudgetKb() > before.policy.heapBudgetKb();
    case Kind::ThreadLeak:
        return after.policy.threads.value_or(0) > before.policy.threads.value_or(0);
    case Kind::ColdStart:
        return after.policy.coldStartMs > before.policy.coldStartMs;
    case Kind::Hang:
        return after.timeoutSeconds > before.timeoutSeconds;
    default:
        return false;
    }
}

bool isLighter(const std::optional<LoadSummary>& before, const std::optional<LoadSummary>& after)
{
    return before && after
        && (after->rate ? !before->rate || after->rate < before->rate : after->concurrency < before->concurrency);
}

Reason whyNotEvaluated(Kind kind, const StoredCampaign& before, const StoredCampaign& after)
{
    const Summary& summary = after.summary;
    if (summary.mode != before.summary.mode)
        return "it was found by " + nameOf(before.summary.mode) + ", and the later campaign is " + nameOf(summary.mode);
    if (const Check check = checkOf(summary.checks, kind); check.state != Check::State::Checked)
        return std::string(nameOf(kind)) + " was not checked: " + check.reason;
    if (budgetIsLooser(kind, before.setup, after.setup))
        return kind == Kind::Hang ? "the time-out is longer" : "the budget is looser";
    if (isLighter(before.summary.load, summary.load))
        return "the load was lighter";
    if (kind == Kind::ColdStart && summary.target.application.empty())
        return "a cold start only shows on a JVM that was launched for the campaign";
    return std::nullopt;
}

// A request that was turned away, or that broke down, may never have reached the code at fault.
bool reachedItsCode(const RouteSummary& route)
{
    return route.served != 0 && std::any_of(route.statuses.begin(), route.statuses.end(), [](const auto& each) {
               return each.first < "500" && !contains("401 403 404 405", each.first);
           });
}

Reason whyNotExercised(const Finding& finding, const Routes& before, const Routes& after)
{
    if (!before.contains(finding.route)) {
        for (const auto& [text, route] : before) {
            if (reachedItsCode(*route) && (!after.contains(text) || !reachedItsCode(*after.at(text))))
                return "no route is known to cause it, and " + text + " was not exercised";
        }
        return std::nullopt;
    }
    if (!after.contains(finding.route))
        return "the later campaign does not have the route";
    const RouteSummary& route = *after.at(finding.route);
    if (route.requests == 0)
        return "the route was not requested";
    if (!reachedItsCode(route))
        return route.statuses.empty() ? "the route never answered"
                                      : "the route only answered " + countsText(route.statuses);
    if (finding.kind == Kind::SilentRejection && (!route.writes || route.writes->accepted == 0))
        return "none of the route's writes is known to have been accepted";
    // A fault that its input does not always show needs about as many requests as it took.
    const int64_t requestsPerHit = before.at(finding.route)->requests / std::max<int64_t>(finding.count, 1);
    const bool showsEachTime =
        finding.shownBy == Finding::ShownBy::ItsInput || (finding.replays > 0 && finding.reproduced == finding.replays);
    if (infoOf(finding.kind).confirmation == KindInfo::Confirmation::Replay && !showsEachTime
        && route.requests * 2 < requestsPerHit)
        return "it showed in one of " + counted(requestsPerHit, "request") + ", and the route got only "
            + withThousands(route.requests);
    return std::nullopt;
}

Reason whyInputNotSent(const Finding& finding, const StoredCampaign& after)
{
    const bool ofWholeRoute = finding.needsFreshValues
        || (after.summary.mode == CampaignMode::Load && hasTrait(finding.kind, KindInfo::LoadJudgesRoute));
    if (finding.recipe.steps.empty() || ofWholeRoute || std::ranges::count(after.summary.retested, finding.id) > 0)
        return std::nullopt;
    const std::string remedy = after.summary.mode == CampaignMode::InProcess ? "" : "; --retest sends it";
    const bool sent = finding.recipe.isConstant() || after.inputs.contains(finding.recipe)
        || (finding.minimised && after.inputs.contains(*finding.minimised));
    if (!sent
        || (isGrowth(finding.kind) && !finding.growth.empty() && !finding.recipe.isConstant()
            && after.summary.mode != CampaignMode::InProcess))
        return (sent ? "its input was not repeated" : "its input was not sent") + remedy;
    const bool needsHistory = finding.shownBy == Finding::ShownBy::ItsHistory
        || (finding.shownBy != Finding::ShownBy::ItsInput && !isLeak(finding.kind) && finding.history
            && after.summary.iterations < finding.history->length);
    return needsHistory ? Reason("what came before it was not sent" + remedy) : std::nullopt;
}

std::optional<Comparison::Cost> costIn(const Routes& routes, const std::string& text)
{
    if (!routes.contains(text))
        return std::nullopt;
    const RouteSummary& route = *routes.at(text);
    Comparison::Cost cost{route.requests, route.latencyMs};
    for (size_t i = 0; i < cost.peaks.size(); ++i)
        cost.peaks.at(i) = route.peakOf(i);
    return cost;
}

std::vector<std::string> doubtsAbout(const Summary& before, const Summary& after)
{
    std::vector<std::string> doubts;
    if (const auto why = untrustedBecause(before))
        doubts.push_back("The earlier campaign has no trustworthy result: " + *why + ".");
    if (const auto why = untrustedBecause(after))
        doubts.push_back("The later campaign has no trustworthy result: " + *why + ".");
    if (before.mode != after.mode)
        doubts.push_back("One campaign is " + nameOf(before.mode) + " and the other " + nameOf(after.mode)
                         + ", which measure costs differently.");
    if (before.coverage && after.coverage && before.coverage->includes != after.coverage->includes)
        doubts.emplace_back("Their coverage counts different packages.");
    return doubts;
}

using FindingsById = std::map<std::string, const Finding*>;

// An error whose exception went unseen before is the same as one that has it now.
const Finding* counterpartOf(const Finding& finding, const FindingsById& earlier)
{
    if (earlier.contains(finding.id))
        return earlier.at(finding.id);
    for (const std::string& id : statusOnlyIdsOf(finding)) {
        if (earlier.contains(id))
            return earlier.at(id);
    }
    return nullptr;
}

void compareFaults(Comparison& result, const StoredCampaign& before, const StoredCampaign& after,
                   const FindingsById& earlierById)
{
    using State = Comparison::FaultChange::State;
    const auto add = [&](State state, const Fault& fault, std::string detail) {
        auto& change = result.faults.emplace_back(Comparison::FaultChange{state, fault.id, {}, std::move(detail)});
        for (const Finding* finding : fault.findings)
            change.findings.push_back(*finding);
    };
    const auto earlierFaults = faultsOf(before.findings);
    std::map<std::string, const Fault*> earlier; // by its own id, and by those of its findings
    for (const Fault& fault : earlierFaults) {
        earlier[fault.id] = &fault;
        for (const Finding* finding : fault.findings)
            earlier[finding->id] = &fault;
    }

    std::set<const Fault*> stillThere;
    for (const Fault& fault : faultsOf(after.findings)) {
        std::vector<const Fault*> matches;
        Reason how;
        if (earlier.contains(fault.id))
            matches.push_back(earlier.at(fault.id));
        for (const Finding* finding : fault.findings) {
            if (const Finding* same = counterpartOf(*finding, earlierById)) {
                matches.push_back(earlier.at(same->id));
                how = how ? how : howChanged(*same, *finding);
            }
        }
        stillThere.insert(matches.begin(), matches.end());
        const bool wasFault = std::ranges::any_of(matches, [](const Fault* each) {
            return std::ranges::any_of(each->findings, [](const Finding* finding) { return isFault(*finding); });
        });
        if (fault.failsRun() && !wasFault)
            result.exitCode = ExitCode::Findings;
        add(matches.empty() ? State::New
                : how       ? State::Changed
                            : State::Unchanged,
            fault, how.value_or(fault.lead().summary));
    }

    std::map<std::string, std::string> reasons;
    for (const auto& [finding, reason] : result.notRetested)
        reasons.try_emplace(earlier.at(finding.id)->id, reason);
    for (const Fault& fault : earlierFaults) {
        if (const bool doubted = reasons.contains(fault.id); !stillThere.contains(&fault))
            add(doubted ? State::NotRetested : State::Gone, fault,
                doubted ? reasons.at(fault.id) : fault.lead().summary);
    }
    std::ranges::stable_sort(result.faults, {}, &Comparison::FaultChange::state);
}

} // namespace

Comparison compareCampaigns(const StoredCampaign& before, const StoredCampaign& after)
{
    Comparison result;
    std::ranges::set_union(metricColumns(before.summary.routes), metricColumns(after.summary.routes),
                           std::back_inserter(result.metricColumns));
    result.coverageBefore = before.summary.coverage;
    result.coverageAfter = after.summary.coverage;
    result.doubts = doubtsAbout(before.summary, after.summary);
    const auto unchecked = uncheckedIn(after.summary);
    if (untrustedBecause(after.summary)
        || (!unchecked.empty() && unchecked.front().check.state == Check::State::Incomplete))
        result.exitCode = ExitCode::Untrustworthy;

    FindingsById earlierById;
    for (const Finding& finding : before.findings)
        earlierById[finding.id] = &finding;
    FindingsById unmatched = earlierById;
    for (const Finding& finding : after.findings) {
        const Finding* earlier = counterpartOf(finding, earlierById);
        unmatched.erase(earlier ? earlier->id : "");
        if (!earlier)
            result.added.push_back(finding);
        else if (const auto how = howChanged(*earlier, finding))
            result.changed.push_back({*earlier, finding, *how});
        else
            result.unchanged.push_back(finding);
    }

    const Routes routesBefore = routesOf(before.summary);
    const Routes routesAfter = routesOf(after.summary);
    for (const Finding& finding : before.findings) {
        if (!unmatched.contains(finding.id))
            continue;
        Reason why = whyNotEvaluated(finding.kind, before, after);
        why = why ? why : whyNotExercised(finding, routesBefore, routesAfter);
        why = why ? why : whyInputNotSent(finding, after);
        if (why)
            result.notRetested.push_back({finding, *why});
        else
            result.gone.push_back(finding);
    }
    compareFaults(result, before, after, earlierById);

    for (const RouteSummary& each : after.summary.routes)
        result.routes.push_back({each.route, costIn(routesBefore, each.route), costIn(routesAfter, each.route)});
    for (const RouteSummary& each : before.summary.routes) {
        if (!routesAfter.contains(each.route))
            result.routes.push_back({each.route, costIn(routesBefore, each.route), std::nullopt});
    }
    return result;
}

} // namespace basquin
