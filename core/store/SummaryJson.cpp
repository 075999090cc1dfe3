#include "store/SummaryJson.h"

#include "model/SummaryDigest.h"
#include "target/ProtocolJson.h"

#include <cmath>

namespace basquin {

namespace {

template <typename Enum>
Enum knownOrThrow(std::optional<Enum> value, const Json& json)
{
    if (!value)
        throw Json::other_error::create(501, "unknown name " + jsonText(json), nullptr);
    return *value;
}

} // namespace

void to_json(Json& json, const CampaignMode& mode)
{
    json = nameOf(mode);
}

void from_json(const Json& json, CampaignMode& mode)
{
    mode = knownOrThrow(modeNamed(json.get<std::string>()), json);
}

void to_json(Json& json, const CampaignState& state)
{
    json = nameOf(state);
}

void from_json(const Json& json, CampaignState& state)
{
    state = knownOrThrow(stateNamed(json.get<std::string>()), json);
}

BASQUIN_JSON(Percentiles, p50, p90, p99, p999, max)
BASQUIN_JSON(MeasurementCounts, received, missed, rejected)
BASQUIN_JSON(CoverageSummary, covered, total, atStart, classes, includes)
BASQUIN_JSON(WriteCounts, accepted, refused, unknown, guessed)
BASQUIN_JSON(DestinationSummary, destination, redirects, accepted, refused, guessed, sampleRequest, sampleLocation)
BASQUIN_JSON(MetricSummary, mean, max, distribution)
BASQUIN_JSON(RouteSummary, route, line, requests, statuses, failures, latencyMs, slowestInput, newProbes, redirects,
             redirectTargets, destinations, captureMisses, writes, firings, unboundCaptures, latencyDistributionMs,
             served, operations)
// NOLINTBEGIN(modernize-avoid-c-arrays): the macro's own
NLOHMANN_JSON_SERIALIZE_ENUM(Check::State,
                             {{Check::State::Incomplete, "incomplete"},
                              {Check::State::Checked, "checked"},
                              {Check::State::Off, "off"}})
NLOHMANN_JSON_SERIALIZE_ENUM(LoginProof::State,
                             {{LoginProof::State::Unproved, "unproved"},
                              {LoginProof::State::Proved, "proved"},
                              {LoginProof::State::Disproved, "disproved"}})
// NOLINTEND(modernize-avoid-c-arrays)
BASQUIN_JSON(Check, state, reason, remedy)
BASQUIN_JSON(LoginProof, state, reason)
BASQUIN_JSON(RedirectCounts, accepted, refused, unknown)
BASQUIN_JSON(TimelinePoint, seconds, requestsPerSecond, latencyMs, covered, threads, retainedBytes, redirectsSoFar,
             cpuShare, pausedShare, usedHeapBytes, poolUsers, poolWaiters)
BASQUIN_JSON(ReplicaSummary, name, address, up, requests)
BASQUIN_JSON(Shard, index, count)
BASQUIN_JSON(TargetSummary, url, application, server, java, threadTracking, restarts, replicas)
BASQUIN_JSON(MemorySummary, firstRetainedBytes, lastRetainedBytes, sessions, sessionBytes)
BASQUIN_JSON(LimitStep, users, requests, requestsPerSecond, latencyMs, broke)
BASQUIN_JSON(LimitSummary, steps, requestsPerSecond, users, reached, saturated, explanation)
BASQUIN_JSON(LoadSummary, concurrency, workers, rate, rateHeld, late, unsent, driverCpuSeconds, driverSaturated,
             failuresBlamedOn, warmUpSeconds, limit, calls)
BASQUIN_JSON(EarlierLegs, elapsedSeconds, iterations, requests)
BASQUIN_JSON(TimeSpent, serving, measuring, checking, resting, triage)
BASQUIN_JSON(Summary, formatVersion, mode, state, startedAt, seed, target, elapsedSeconds, iterations, requests,
             measurements, coverage, latencyMs, redirects, redirectTargets, captureMisses, writes, statuses, failures,
             corpusSize, warmUpBreaches, secondsSpent, earlier, learnedParameters, learnedHeaders, memory, load, routes,
             timeline, login, retested, whyNoCoverage, warnings, problem, exitCode, run, shard, latencyHistogram)

namespace {

void writeMetrics(Json& json, const RouteSummary& route)
{
    for (size_t i = 0; i < metricTable.size(); ++i)
        json["metrics"][std::string(metricTable.at(i).key)] = route.metrics.at(i);
    const auto& bytes = route.metrics[indexOf(Metric::Allocation)];
    json["maxBytes"] = bytes ? Json(std::llround(bytes->max)) : Json();
    json["bytesDistribution"] = bytes ? bytes->distribution : Distribution();
}

void readMetrics(const Json& json, RouteSummary& route)
{
    if (const auto metrics = json.find("metrics"); metrics != json.end()) {
        for (size_t i = 0; i < metricTable.size(); ++i)
            route.metrics.at(i) = metrics->value(std::string(metricTable.at(i).key), std::optional<MetricSummary>());
    } else if (const auto most = json.value("maxBytes", std::optional<double>())) {
        route.metrics[indexOf(Metric::Allocation)] = {std::nullopt, *most,
                                                      json.value("bytesDistribution", Distribution())};
    }
}

Check unknownThen()
{
    return Check::off("the release that ran this campaign did not have it");
}

// For a summary that was written before there were checks, and has only what it did not evaluate.
void inferChecks(const Json& json, Summary& summary)
{
    const auto reasons = json.value("notEvaluatedReasons", std::map<std::string, std::string>());
    const auto kindsThen = split("target-down deadlock spin hang thread-leak executor-leak retention descriptor-leak "
                                 "class-leak heap latency latency-spread cold-start server-error silent-rejection "
                                 "redirect-loop",
                                 ' ');
    for (const Kind kind : allKinds()) {
        const auto reason = reasons.find(std::string(nameOf(kind)));
        summary.checks[kind] = !existsIn(summary.mode, kind)   ? Check::off(nameOf(summary.mode) + " has no such kind")
            : std::ranges::count(kindsThen, nameOf(kind)) == 0 ? unknownThen()
            : reason != reasons.end()                          ? Check::off(reason->second)
            : summary.state == CampaignState::Finished         ? Check::checked()
                                                               : Check::incomplete("the campaign did not finish");
    }
    if (reasons.contains("coverage"))
        summary.whyNoCoverage = Check::off(reasons.at("coverage"));
}

} // namespace

Json toJson(const Summary& summary)
{
    Json json = summary;
    for (size_t i = 0; i < summary.routes.size(); ++i)
        writeMetrics(json["routes"][i], summary.routes[i]);
    for (const Kind kind : allKinds())
        json["checks"][std::string(nameOf(kind))] = checkOf(summary.checks, kind);

    // The rest is for scripts, and is not read back.
    std::map<std::string, std::string> reasons;
    for (const auto& [check, names] : uncheckedIn(summary)) {
        for (const std::string& name : names)
            reasons[name] = check.reason;
    }
    json["notEvaluatedReasons"] = reasons;
    json["notEvaluated"] = Json::array();
    for (const auto& [name, reason] : reasons)
        json["notEvaluated"].push_back(name);
    json["neverSent"] = routesNeverSent(summary);
    json["neverServed"] = routesNeverServed(summary);
    json["costliest"] = Json::object();
    for (const CostRanking& ranking : costliestRoutes(summary))
        json["costliest"][ranking.key] = ranking.routes;
    return json;
}

Summary summaryFromJson(const Json& json)
{
    Summary summary = json.get<Summary>();
    for (size_t i = 0; i < summary.routes.size(); ++i)
        readMetrics(json.at("routes").at(i), summary.routes[i]);
    if (!json.contains("checks")) {
        inferChecks(json, summary);
        return summary;
    }
    for (const Kind kind : allKinds())
        summary.checks[kind] = json.at("checks").value(std::string(nameOf(kind)), unknownThen());
    return summary;
}

} // namespace basquin
