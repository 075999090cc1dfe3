#pragma once

#include "model/Fault.h"
#include "store/StoredCampaign.h"

namespace basquin {

// What differs between two campaigns. Findings are matched by id, and each list has the gravest first.
struct Comparison {
    struct Change {
        Finding before;
        Finding after;
        std::string how; // "worse, from 120 ms to 840 ms"
    };
    struct NotRetested {
        Finding finding;
        std::string reason; // "the route was not requested"
    };
    struct FaultChange {
        enum class State { New, Changed, Gone, NotRetested, Unchanged };

        State state = State::New;
        std::string id;
        std::vector<Finding> findings; // of the later campaign, if it has the fault
        std::string detail;

        Fault fault() const { return faultOf(id, findings); }
    };
    struct Cost {
        int64_t requests = 0;
        std::optional<Percentiles> latencyMs;
        PerMetric<std::optional<double>> peaks;
    };
    struct Route {
        std::string route;
        std::optional<Cost> before; // empty when that campaign does not have it
        std::optional<Cost> after;
    };

    // The rows of metricTable that a table of its routes shows.
    std::vector<size_t> metricColumns;
    std::vector<FaultChange> faults; // by state, and then the most dangerous first
    int64_t count(FaultChange::State state) const { return std::ranges::count(faults, state, &FaultChange::state); }

    std::vector<Finding> added; // the new ones
    std::vector<Finding> gone;
    std::vector<Change> changed;
    std::vector<Finding> unchanged; // as the later campaign has them
    std::vector<NotRetested> notRetested; // absent from the later campaign, which could not have found them

    std::optional<CoverageSummary> coverageBefore;
    std::optional<CoverageSummary> coverageAfter;
    std::vector<Route> routes;
    std::vector<std::string> doubts; // sentences on why the two are hard to compare

    // Findings if a fault fails the later run that was absent from the earlier, or harmless there. Otherwise
    // Untrustworthy if the later run is.
    ExitCode exitCode = ExitCode::Clean;
};

Comparison compareCampaigns(const StoredCampaign& before, const StoredCampaign& after);

std::string comparisonText(const Comparison& comparison);
std::string comparisonJson(const Comparison& comparison);

} // namespace basquin
