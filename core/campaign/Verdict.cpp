#include "campaign/Verdict.h"

#include "model/Failure.h"
#include "model/SummaryDigest.h"

#include <algorithm>

namespace basquin {
namespace {

std::string commonest(const Counts& counts)
{
    return counts.empty() ? "" : largestFirst(counts).front().first;
}

std::string whyNeverReached(const Summary& summary)
{
    if (summary.statuses.empty())
        return "no request was answered";
    Counts statuses; // of the routes that were never served, which leaves out a login that went through
    Counts destinations;
    for (const RouteSummary& route : summary.routes) {
        for (const auto& [status, count] : route.served == 0 ? route.statuses : Counts())
            statuses[status] += count;
        for (const auto& [destination, count] : route.served == 0 ? route.redirectTargets : Counts())
            destinations[destination] += count;
    }
    const std::string status = commonest(statuses);
    std::string text = "the application was never reached: ";
    if (statuses.empty())
        return text + "nothing but the login was answered";
    const bool redirected = !destinations.empty() && status < "400";
    const bool wantsLogin = status < "400" || status == "401" || status == "403";
    text += redirected ? "its requests were redirected to " + commonest(destinations)
        : status < "400"
        ? "its requests were answered with a login page"
        : "its requests were turned away, " + std::string(statuses.size() > 1 ? "mostly " : "") + "with " + status;
    if (wantsLogin && summary.login)
        return text + ", in spite of the login; check its user and password";
    if (wantsLogin)
        return text + "; add a @login to the grammar, or say with @accept that this answer is right";
    return status == "404" ? text + "; paths are relative to " + summary.target.url + ", so check its context path"
                           : text;
}

// Whether the finding accounts for a route's requests that failed in this way.
bool explainsFailure(const Finding& finding, const std::string& route, const std::string& failure)
{
    if (!finding.failsRun() && !finding.known)
        return false;
    const bool costsResponses = hasTrait(finding.kind, KindInfo::CostsResponses);
    if (finding.route == route)
        return costsResponses || finding.kind == Kind::ServerError;
    // Others may have waited behind it.
    return finding.kind == Kind::TargetDown || (costsResponses && failure == nameOf(Failure::Timeout));
}

std::optional<std::string> unexplainedFailures(const Summary& summary, const std::vector<Finding>& findings,
                                               double toleratedShare)
{
    Counts byRoute;
    int64_t failed = 0;
    for (const RouteSummary& route : summary.routes) {
        for (const auto& [failure, count] : route.failures) {
            const auto explains = [&, &failure = failure](const Finding& each) {
                return explainsFailure(each, route.route, failure);
            };
            if (failure == nameOf(Failure::Cancelled) || std::ranges::any_of(findings, explains))
                continue;
            byRoute[failure + " on " + route.route] += count;
            failed += count;
        }
    }
    if (shareOf(failed, summary.requests) <= toleratedShare)
        return std::nullopt;
    return counted(failed, "request") + " got no whole response, and no finding says why; the most were "
        + elided(commonest(byRoute), 120);
}

std::optional<std::string> problemOf(const Summary& summary, const std::vector<Finding>& findings, const Ending& ending)
{
    if (summary.problem)
        return summary.problem;
    if (summary.measurements && summary.measurements->missed > 0)
        return counted(summary.measurements->missed, "measurement") + " never arrived, so a fault may have gone unseen";
    if (ending.stepsServed == 0 && !ending.stopped && !ending.hardBreach)
        return whyNeverReached(summary);
    return unexplainedFailures(summary, findings, ending.toleratedFailureShare);
}

std::optional<Check> shortfallOf(const Summary& ended, const Ending& ending)
{
    if (ending.hardBreach)
        return Check::incomplete("the campaign stopped at a hard finding");
    if (ending.stopped)
        return Check::incomplete("the campaign was stopped before its end",
                                 "Let it end by itself, or finish it early instead of stopping it.");
    if (ending.targetLost)
        return Check::incomplete("the target went down before the campaign's end",
                                 "Fix what takes it down, and run again.");
    const auto unsent = routesNeverSent(ended);
    if (unsent.empty())
        return std::nullopt;
    const auto first = std::ranges::find(ended.routes, unsent.front(), &RouteSummary::route);
    const std::string what =
        unsent.size() == 1 ? elided(first->route, 100) + " was" : counted(std::ssize(unsent), "route") + " were";
    if (std::ranges::any_of(ended.routes,
                            [](const RouteSummary& route) { return route.requests == 0 && route.captureMisses > 0; }))
        return Check::incomplete(what + " never sent, as a capture never bound",
                                 "Try that sequence in the window, and mend its capture.");
    return Check::incomplete(what + " never sent", "Run for longer, so that every route gets its turn.");
}

} // namespace

CampaignVerdict verdictOf(const Summary& summary, const std::vector<Finding>& findings, const Ending& ending)
{
    Summary ended = summary;
    ended.state = CampaignState::Finished;
    CampaignVerdict verdict;
    verdict.problem = problemOf(ended, findings, ending);
    verdict.state = verdict.problem           ? CampaignState::Failed
        : ending.stopped || ending.hardBreach ? CampaignState::Stopped
                                              : CampaignState::Finished;

    const auto shortfall =
        verdict.problem ? Check::incomplete("the campaign has no trustworthy result") : shortfallOf(ended, ending);
    std::vector<std::string> incomplete;
    for (const Kind kind : allKinds()) {
        Check& check = verdict.checks[kind] = checkOf(summary.checks, kind);
        if (shortfall && check.state != Check::State::Off)
            check = *shortfall;
        if (check.state == Check::State::Incomplete)
            incomplete.emplace_back(nameOf(kind));
    }

    if (std::ranges::any_of(findings, &Finding::failsRun)) {
        verdict.exitCode = ExitCode::Findings;
    } else if (!verdict.problem && !shortfall && incomplete.empty()) {
        verdict.exitCode = ExitCode::Clean;
    } else if (!verdict.problem) {
        verdict.problem = shortfall ? shortfall->reason
                                    : joined(incomplete, ", ")
                + " could not be checked: " + verdict.checks.at(*kindNamed(incomplete.front())).reason;
    }
    return verdict;
}

} // namespace basquin
