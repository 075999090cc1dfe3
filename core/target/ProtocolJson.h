#pragma once

#include "common/Json.h"
#include "common/Text.h"
#include "grammar/Encoding.h"
#include "model/LoadProfile.h"
#include "model/RaceReport.h"
#include "model/TargetStatus.h"

namespace basquin {

BASQUIN_JSON(WeightedStack, weight, stack)
BASQUIN_JSON(SampledCall, method, depth, ms)
BASQUIN_JSON(Thrown, type, message, site, stack)
BASQUIN_JSON(Operation, type, text, count, amount, ns)
BASQUIN_JSON(RequestTimeline::Event, type, text, startNs, ns, amount, stack)
BASQUIN_JSON(RequestTimeline, events, stacks, dropped)

template <class T>
void readMember(const Json& json, std::string_view key, T& member)
{
    if (const auto found = json.find(key); found != json.end())
        found->get_to(member);
}

// The comparisons are one text, since parsing thousands of JSON objects takes longer than serving the request.
inline void from_json(const Json& json, Hints& hints)
{
    readMember(json, "parameters", hints.parameters);
    readMember(json, "headers", hints.headers);
    readMember(json, "compared", hints.compared);
    readMember(json, "mentioned", hints.mentioned);
    readMember(json, "numbers", hints.numbers);
    readMember(json, "lines", hints.lines);
    const std::string packed = json.value("comparisons", "");
    const auto fields = split(packed, '|');
    for (size_t at = 0; at + 4 <= fields.size(); at += 4)
        hints.comparisons.push_back({parseInteger(fields[at]).value_or(0), std::string(fields[at + 1]),
                                     percentDecoded(fields[at + 2], false), percentDecoded(fields[at + 3], false)});
}

inline void from_json(const Json& json, Measurement& cost)
{
    const auto read = [&json](std::string_view key, auto& member) { readMember(json, key, member); };
    for (size_t i = 0; i < metricTable.size(); ++i)
        read(metricTable.at(i).source, cost.figures.at(i));
    for (const auto& [key, member] : measurementCounts())
        read(key, cost.*member);
    read("newProbes", cost.newProbes);
    read("hints", cost.hints);
    read("async", cost.async);
    read("exception", cost.exception);
    read("samples", cost.samples);
    read("sites", cost.sites);
    read("drainedBy", cost.drainedBy);
    read("operations", cost.operations);
    read("timeline", cost.timeline);
}

BASQUIN_JSON(Handshake, pod, server, java, threadTracking, hooksUnavailable, virtualThreadsUnavailable, allocation,
             jacoco, attachedLate, includes, classes, unreadableClasses, total, covered, below, belowUnavailable,
             survivors, traces)
BASQUIN_JSON(Survivors, route, intervalBytes, bytes, steadyRequests, steadyBytes, leftBy)
BASQUIN_JSON(Holder::Share, name, bytes)
BASQUIN_JSON(Holder, route, path, item, bound, bytes, requests, leftBy, classes, fromRoot)
BASQUIN_JSON(Gauges, threads, descriptors, maxDescriptors, classes, maxHeapBytes, retainedBytes, sessionBytes, sessions,
             pauseMs, survivors, usedHeapBytes, cores, uptimeMs, cpuMs, gcMs)
BASQUIN_JSON(LeakSite, kind, route, requestId, site, name, stack, created, ended, open, overdue, oldestMs, pending,
             leaking, resource, requests, enough, abandoned, longestLifeMs, scarce, drained)
BASQUIN_JSON(Backlog, queue, name, item, consumed, depth, route, requestId, added, site, stack)
BASQUIN_JSON(Stall, kind, thread, site, stack, route, requestId, inRequest, active, inherited, pending, ageMs, lastedMs,
             coreShare, waitsFor, task, handedAt, samples, others, drainedBy)
BASQUIN_JSON(ErrorCount, route, status, requestId, exception, count, drainedBy)
BASQUIN_JSON(ProcessorUse, ownMs, waitedMs, busyMs, capacityMs)
BASQUIN_JSON(PoolUse, users, waiters)
BASQUIN_JSON(TargetStatus, covered, gauges, leaks, stalls, faults, faultsDropped, dropped, processors, queues,
             waitsInVain, hookFailure, pools, watched)
BASQUIN_JSON(Bottleneck::Wait, route, ms)
BASQUIN_JSON(Bottleneck, sort, name, waits, route, mostHolders, heldWhile, heldIdle, holders, waiters)
BASQUIN_JSON(LoadProfile::Route, route, ms, stacks)
BASQUIN_JSON(LoadProfile, ms, samples, workers, fullMs, gcMs, cores, processors, routes, bottlenecks, dependencies,
             calls)
BASQUIN_JSON(Race::Party, route, requestId, thread, site, call, writes, stack)
BASQUIN_JSON(Race, type, field, path, held, other)
BASQUIN_JSON(RaceReport::Suspect, site, route, requestId, held, open)
BASQUIN_JSON(RaceReport, races, suspects, classes, unwoven, onlyRead)

} // namespace basquin
