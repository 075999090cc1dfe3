#pragma once

#include "common/Json.h"
#include "model/TargetStatus.h"

namespace basquin {

BASQUIN_JSON(WeightedStack, weight, stack)
BASQUIN_JSON(Thrown, type, message, site, stack)
BASQUIN_JSON(Hints, parameters, headers, compared, mentioned, numbers)
BASQUIN_JSON(Measurement, ns, cpuNs, bytes, newProbes, gcMs, classes, threads, executors, tasks, opened, rareProbe,
             rareHits, hints, async, exception, samples, sites)
BASQUIN_JSON(Handshake, protocol, pod, server, java, threadTracking, hooksUnavailable, allocation, allocationSites,
             jacoco, reads, attachedLate, includes, classes, unreadableClasses, total, covered)
BASQUIN_JSON(Gauges, threads, descriptors, maxDescriptors, classes, maxHeapBytes, retainedBytes, sessionBytes, sessions,
             pauseMs)
BASQUIN_JSON(LeakSite, kind, route, requestId, site, name, stack, created, ended, open, overdue, oldestMs, pending,
             leaking)
BASQUIN_JSON(Stall, kind, thread, site, stack, route, requestId, inRequest, active, inherited, pending, ageMs, lastedMs,
             coreShare, waitsFor, task, handedAt, samples, others)
BASQUIN_JSON(Fault, route, status, requestId, exception, count)
BASQUIN_JSON(TargetStatus, covered, gauges, leaks, stalls, faults, dropped)

} // namespace basquin
