#include "store/SummaryJson.h"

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
BASQUIN_JSON(RouteSummary, route, line, requests, statuses, failures, latencyMs, slowestInput, maxBytes, newProbes,
             redirects, redirectTargets, destinations, captureMisses, writes, firings, unboundCaptures,
             latencyDistributionMs, bytesDistribution)
BASQUIN_JSON(RedirectCounts, accepted, refused, unknown)
BASQUIN_JSON(TimelinePoint, seconds, requestsPerSecond, latencyMs, covered, threads, retainedBytes, redirectsSoFar)
BASQUIN_JSON(ReplicaSummary, name, address, up, requests)
BASQUIN_JSON(Shard, index, count)
BASQUIN_JSON(TargetSummary, url, application, server, java, threadTracking, restarts, replicas)
BASQUIN_JSON(MemorySummary, firstRetainedBytes, lastRetainedBytes, sessions, sessionBytes)
BASQUIN_JSON(LoadSummary, concurrency, workers, rate, rateHeld, late, unsent, driverCpuSeconds, driverSaturated,
             failuresBlamedOn)
BASQUIN_JSON(EarlierLegs, elapsedSeconds, iterations, requests)
BASQUIN_JSON(Summary, formatVersion, mode, state, startedAt, seed, target, elapsedSeconds, iterations, requests,
             measurements, coverage, latencyMs, redirects, redirectTargets, captureMisses, writes, statuses, failures,
             corpusSize, warmUpBreaches, earlier, learnedParameters, learnedHeaders, memory, load, routes, timeline,
             notEvaluated, notEvaluatedReasons, warnings, problem, exitCode, run, shard, latencyHistogram)

Json toJson(const Summary& summary)
{
    return summary;
}

Summary summaryFromJson(const Json& json)
{
    return json.get<Summary>();
}

} // namespace basquin
