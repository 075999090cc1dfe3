#pragma once

#include "load/LoadWorker.h"
#include "model/FindingBook.h"

namespace basquin {

// Judges a load run's figures, route by route.
class LoadOracle {
public:
    LoadOracle(const LoadThresholds& thresholds, const RouteTable& routes, FindingBook& book)
        : m_thresholds(thresholds)
        , m_routes(routes)
        , m_book(book)
    {
    }

    void keep(const Incident& incident) { m_incidents.push_back(incident); }
    const std::vector<Incident>& incidents() const { return m_incidents; }
    // The request itself if it was kept, else the route's slowest. May be null.
    const Recipe* recipeOf(const std::string& requestId, int route, const Tally& tally) const;

    // Percentiles are only judged at the end; until then they are still settling. The faults are the valve's tally, and
    // absent without a valve.
    void judge(const Tally& tally, const std::optional<std::vector<Fault>>& faults, bool final);
    // The tally will not catch up with the responses, so what it lacks is no sign of another cause.
    void noteStaleFaults() { m_faultsStale = true; }

private:
    const Incident* incidentOf(Incident::Type type, int route, int status, const std::string& requestId) const;
    void state(Finding finding, const Incident* incident, const RouteTally& tally);
    void judgeErrors(int route, const RouteTally& tally, const std::vector<Fault>& faults, bool final);
    void judgeRefusals(int route, const RouteTally& tally);
    void countHangs(int route, const RouteTally& tally);
    void judgeLatency(int route, const RouteTally& tally);

    const LoadThresholds& m_thresholds;
    const RouteTable& m_routes;
    FindingBook& m_book;
    std::vector<Incident> m_incidents;
    double m_errorShare = 0;
    bool m_faultsStale = false;
};

// Whether the valves have counted at least as many of each 5xx as were received.
bool accountsForErrors(const std::vector<Fault>& faults, const Tally& tally);

// The share of requests that failed or, unless those are switched off, got a 5xx.
double errorShareOf(const RouteTally& tally, const Policy& policy);

} // namespace basquin
