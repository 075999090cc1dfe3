#include "dashboard/Merging.h"

#include "model/SummaryDigest.h"
#include "store/RecordJson.h"

#include <set>

namespace basquin {
namespace {

Json latencyOf(const Round& round)
{
    Histogram all;
    for (const Driver* driver : round)
        all.merge(driver->latency);
    if (all.count() == 0)
        return {};
    return {{"p50", all.quantileMs(0.5)},
            {"p90", all.quantileMs(0.9)},
            {"p99", all.quantileMs(0.99)},
            {"p999", all.quantileMs(0.999)},
            {"max", all.maxMs()}};
}

// Until a valve has counted the whole union, the best that is known is a lower bound.
Json coverageOf(const Round& round, std::set<std::string>& doubts)
{
    const int64_t probes = probesOf(round).hitCount();
    std::set<int64_t> totals;
    int64_t covered = 0;
    bool exact = false;
    for (const Driver* driver : round) {
        if (!driver->summary.coverage)
            continue;
        totals.insert(driver->summary.coverage->total);
        covered = std::max({covered, driver->summary.coverage->covered, driver->counted ? driver->counted->second : 0});
        exact |= (driver->counted && driver->counted->first == probes)
            || (driver->probes && driver->probes->hitCount() == probes);
    }
    if (totals.size() > 1)
        doubts.insert("The drivers' targets have different classes, so their coverage is not merged.");
    if (totals.size() != 1 || *totals.begin() <= 0)
        return {};
    return {{"covered", covered}, {"total", *totals.begin()}, {"exact", exact || round.size() == 1}};
}

std::string stateOf(const Driver& driver, int64_t nowMs)
{
    return driver.isSilent(nowMs) ? "silent" : nameOf(driver.summary.state);
}

std::string stateOf(const Round& round, int64_t nowMs)
{
    for (const char* state :
         {"running", "paused", "starting", "triage", "silent", "interrupted", "failed", "stopped"}) {
        if (std::ranges::any_of(round, [&](const Driver* driver) { return stateOf(*driver, nowMs) == state; }))
            return state;
    }
    return "finished";
}

void addDoubts(std::set<std::string>& doubts, const Round& round, int64_t nowMs)
{
    std::set<int> shards;
    for (const Driver* driver : round) {
        const Summary& summary = driver->summary;
        doubts.insert(summary.warnings.begin(), summary.warnings.end());
        if (summary.problem)
            doubts.insert("No trustworthy result: " + *summary.problem + ".");
        if (summary.measurements && summary.measurements->missed > 0)
            doubts.insert("Measurements were missed.");
        if (driver->isSilent(nowMs))
            doubts.insert("A driver has gone silent, so its figures are those that it last sent.");
        for (const auto& [check, names] : uncheckedIn(summary))
            doubts.insert((check.state == Check::State::Off ? "Not checked: " : "Incomplete: ") + namesText(names)
                          + ", because " + check.reason + ".");
        for (const auto& [label, routes] : {std::pair("Never sent: ", routesNeverSent(summary)),
                                            std::pair("Never served: ", routesNeverServed(summary))}) {
            if (!routes.empty())
                doubts.insert(label + elided(joined(routes, ", "), 1000) + ".");
        }
        if (summary.shard)
            shards.insert(summary.shard->index);
    }
    if (const auto& shard = round.front()->summary.shard; shard && std::ssize(shards) < shard->count)
        doubts.insert("Only " + std::to_string(shards.size()) + " of " + counted(shard->count, "shard")
                      + " have reported.");
}

} // namespace

Probes probesOf(const Round& round)
{
    Probes all;
    for (const Driver* driver : round) {
        if (driver->probes)
            all.merge(*driver->probes);
    }
    return all;
}

std::vector<Finding> findingsOf(const Round& round)
{
    std::map<std::string, Finding> byId;
    for (const Driver* driver : round) {
        for (const auto& [id, finding] : driver->findings) {
            const auto [entry, isNew] = byId.try_emplace(id, finding);
            if (isNew)
                continue;
            Finding& kept = entry->second;
            const int64_t count = kept.count + finding.count;
            std::set<std::string> replicas(kept.replicas.begin(), kept.replicas.end());
            replicas.insert(finding.replicas.begin(), finding.replicas.end());
            if (isGraver(finding, kept))
                kept = finding;
            kept.count = count;
            kept.replicas.assign(replicas.begin(), replicas.end());
        }
    }
    std::vector<Finding> findings;
    for (auto& [id, finding] : byId)
        findings.push_back(std::move(finding));
    std::ranges::sort(findings, isGraver);
    return findings;
}

Json viewOf(const Round& round, bool withFindings, int64_t nowMs)
{
    const Driver& first = *std::ranges::min(round, {}, [](const Driver* driver) { return driver->summary.startedAt; });
    Json view{{"key", first.round},
              {"campaign", first.campaign},
              {"mode", nameOf(first.summary.mode)},
              {"startedAt", first.summary.startedAt},
              {"state", stateOf(round, nowMs)},
              {"latencyMs", latencyOf(round)}};
    int64_t requests = 0;
    double rate = 0;
    Counts statuses;
    Counts failures;
    for (const Driver* driver : round) {
        const Summary& summary = driver->summary;
        requests += summary.requests;
        rate += summary.elapsedSeconds > 0 ? static_cast<double>(summary.requests) / summary.elapsedSeconds : 0;
        for (const auto& [status, count] : summary.statuses)
            statuses[status] += count;
        for (const auto& [cause, count] : summary.failures)
            failures[cause] += count;
        view["drivers"].push_back({{"shard", summary.shard ? Json(summary.shard->index) : Json()},
                                   {"seed", summary.seed},
                                   {"state", stateOf(*driver, nowMs)},
                                   {"requests", summary.requests},
                                   {"target", summary.target.url}});
    }
    std::set<std::string> doubts;
    addDoubts(doubts, round, nowMs);
    view["coverage"] = coverageOf(round, doubts);
    const auto findings = findingsOf(round);
    view.update({{"requests", requests},
                 {"requestsPerSecond", rate},
                 {"statuses", statuses},
                 {"failures", failures},
                 {"findingCount", findings.size()},
                 {"faultCount", faultsOf(findings).size()},
                 {"doubts", doubts}});
    if (withFindings)
        addFaultsAndFindings(view, findings);
    return view;
}

} // namespace basquin
