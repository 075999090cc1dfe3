#include "load/LoadOracle.h"

#include "common/Counts.h"
#include "triage/RequestOracle.h"

#include <cmath>
#include <utility>

namespace basquin {
namespace {

// Far above the median, and slow enough for a person to notice, on enough requests for p99 to mean something.
constexpr double spreadFactor = 20;
constexpr double spreadFloorMs = 250;
constexpr int64_t spreadMinRequests = 200;

int64_t countOf(const std::vector<Fault>& faults, int route, int status)
{
    int64_t count = 0;
    for (const Fault& fault : faults)
        count += fault.route == route && fault.status == status ? fault.count : 0;
    return count;
}

} // namespace

bool accountsForErrors(const std::vector<Fault>& faults, const Tally& tally)
{
    for (int route = 0; route < std::ssize(tally.routes); ++route) {
        for (const auto& [status, count] : tally.routes[static_cast<size_t>(route)].statuses) {
            if (status >= 500 && countOf(faults, route, status) < count)
                return false;
        }
    }
    return true;
}

double errorShareOf(const RouteTally& tally, const Policy& policy)
{
    int64_t errors = policy.watches(Kind::ServerError) ? tally.serverErrors() : 0;
    for (const auto& [failure, count] : tally.failures)
        errors += failure == Failure::Cancelled ? 0 : count;
    return shareOf(errors, tally.requests);
}

const Incident* LoadOracle::incidentOf(Incident::Type type, int route, int status, const std::string& requestId) const
{
    const Incident* found = nullptr;
    for (const Incident& incident : m_incidents) {
        const bool alike =
            incident.type == type && incident.route == route && (status == 0 || incident.status == status);
        if (alike && (!found || incident.requestId == requestId))
            found = &incident;
    }
    return found;
}

const Recipe* LoadOracle::recipeOf(const std::string& requestId, int route, const Tally& tally) const
{
    for (const Incident& incident : m_incidents) {
        if (incident.requestId == requestId)
            return &incident.recipe;
    }
    const bool known =
        route >= 0 && route < std::ssize(tally.routes) && tally.routes[static_cast<size_t>(route)].slowest;
    return known ? &*tally.routes[static_cast<size_t>(route)].slowest : nullptr;
}

void LoadOracle::state(Finding finding, const Incident* incident, const RouteTally& tally)
{
    finding.proof = Finding::Proof::Evidence;
    finding.recipe = incident ? incident->recipe : tally.slowest.value_or(Recipe());
    if (incident) {
        finding.response = incident->text;
        for (auto& fact : finding.facts)
            fact.second = incident->secrets->mask(std::move(fact.second));
    }
    m_book.state(std::move(finding));
}

void LoadOracle::judge(const Tally& tally, const std::optional<std::vector<Fault>>& faults, bool final)
{
    m_errorShare = errorShareOf(tally.total(), m_book.policy());
    for (int route = 0; route < std::ssize(tally.routes); ++route) {
        const RouteTally& figures = tally.routes[static_cast<size_t>(route)];
        judgeErrors(route, figures, faults.value_or(std::vector<Fault>()), final || !faults);
        judgeRefusals(route, figures);
        if (final)
            countHangs(route, figures);
        if (final && figures.latency.count() > 0)
            judgeLatency(route, figures);
    }
}

void LoadOracle::judgeErrors(int route, const RouteTally& tally, const std::vector<Fault>& faults, bool final)
{
    const auto& [text, line] = *m_routes.find(route);
    const auto report = [&, &text = text, line = line](int status, int64_t count, const Fault* fault) {
        const Incident* incident =
            incidentOf(Incident::Type::ServerError, route, status, fault ? fault->requestId : "");
        Finding finding =
            fault ? serverError(text, line, status, fault->exception) : unexplainedServerError(text, line, status);
        // A message needs its own visitor's secrets.
        if (fault && fault->exception && (!incident || incident->requestId != fault->requestId))
            finding.facts = {{"Input", "The request that threw this was not kept; another of its route is shown."}};
        finding.count = count;
        finding.worst = shareOf(count, tally.requests);
        finding.unit = Finding::Unit::Share;
        finding.tolerated = m_errorShare <= m_thresholds.errorShare;
        state(std::move(finding), incident, tally);
    };
    for (auto each = tally.statuses.lower_bound(500); each != tally.statuses.end(); ++each) {
        const auto [status, received] = *each;
        // The valve knows the causes, but it also counts the warm-up, and misses what a proxy answers.
        const int64_t seen = countOf(faults, route, status);
        const bool settled = final && (seen == 0 || !m_faultsStale); // until then, the valve may yet name a cause
        int64_t unseen = settled ? std::max<int64_t>(received - seen, 0) : 0;
        for (const Fault& fault : faults) {
            if (fault.route != route || fault.status != status)
                continue;
            const int64_t count =
                std::llround(static_cast<double>(fault.count) * std::min(1.0, shareOf(received, seen)));
            // Without an exception, the two are one finding.
            report(status, std::max<int64_t>(count, 1) + (fault.exception ? 0 : std::exchange(unseen, 0)), &fault);
        }
        if (unseen > 0)
            report(status, unseen, nullptr);
    }
}

void LoadOracle::judgeRefusals(int route, const RouteTally& tally)
{
    if (tally.refused == 0)
        return;
    const int64_t writes = tally.accepted + tally.refused + tally.undecided;
    Finding finding = makeFinding(Kind::SilentRejection, m_routes.find(route)->text, m_routes.find(route)->line);
    finding.count = tally.refused;
    finding.worst = shareOf(tally.refused, writes);
    finding.budget = m_thresholds.refusedShare;
    finding.unit = Finding::Unit::Share;
    finding.tolerated = finding.worst <= finding.budget;
    finding.summary = withThousands(tally.refused) + " of " + counted(writes, "write") + " ("
        + amountText(finding.worst, finding.unit) + ") were refused without an error status"
        + (tally.guessed ? "; this is a guess from the destinations, which @accept would settle." : ".");
    for (const auto& [destination, counts] : tally.destinations.all()) {
        if (counts.refused > 0)
            finding.setFact("Sent to " + destination, withThousands(counts.refused));
    }
    state(std::move(finding), incidentOf(Incident::Type::Refused, route, 0, ""), tally);
}

// Only the first few time-outs are looked into. If they all agree, the rest are taken to be the same.
void LoadOracle::countHangs(int route, const RouteTally& tally)
{
    std::vector<Finding> stuck;
    for (const auto& [id, finding] : m_book.all()) {
        if (finding.route == m_routes.find(route)->text && isStall(finding.kind))
            stuck.push_back(finding);
    }
    if (stuck.size() != 1 || stuck.front().kind != Kind::Hang || !tally.failures.contains(Failure::Timeout))
        return;
    stuck.front().count = tally.failures.at(Failure::Timeout);
    m_book.replace(stuck.front());
}

void LoadOracle::judgeLatency(int route, const RouteTally& tally)
{
    const Histogram& latency = tally.latency;
    const auto named = [&](Kind kind, double worst) {
        Finding finding = makeFinding(kind, m_routes.find(route)->text, m_routes.find(route)->line);
        finding.worst = worst;
        finding.unit = Finding::Unit::Milliseconds;
        finding.setFact("Slowest request", millisecondsText(latency.maxMs()));
        return finding;
    };
    struct Threshold {
        std::string name;
        double share;
        std::optional<double> budgetMs;
    };
    for (const auto& [name, share, budgetMs] : std::vector<Threshold>{{"p50", 0.5, m_thresholds.p50Ms},
                                                                      {"p90", 0.9, m_thresholds.p90Ms},
                                                                      {"p99", 0.99, m_book.policy().latencyMs},
                                                                      {"p99.9", 0.999, m_thresholds.p999Ms}}) {
        if (!budgetMs || latency.quantileMs(share) <= *budgetMs)
            continue;
        Finding finding = named(Kind::Latency, latency.quantileMs(share));
        finding.budget = budgetMs;
        finding.count = std::max<int64_t>(1, latency.countAboveMs(*budgetMs));
        finding.summary = "Its " + name + " was " + amountText(finding.worst, finding.unit) + ", against a budget of "
            + millisecondsText(*budgetMs) + ".";
        state(std::move(finding), nullptr, tally);
        break;
    }

    const double median = latency.quantileMs(0.5);
    const double tail = latency.quantileMs(0.99);
    if (latency.count() < spreadMinRequests || tail < spreadFloorMs || tail < spreadFactor * median)
        return;
    Finding finding = named(Kind::LatencySpread, tail);
    finding.count = latency.countAboveMs(std::max(spreadFloorMs, spreadFactor * median));
    finding.tolerated = tail <= m_book.policy().latencyMs;
    finding.summary =
        "Its p99 was " + millisecondsText(tail) + ", while its median was " + millisecondsText(median) + ".";
    state(std::move(finding), nullptr, tally);
}

} // namespace basquin
