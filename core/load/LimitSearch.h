#pragma once

#include "model/Contention.h"
#include "model/LoadPlan.h"
#include "model/RouteTable.h"
#include "model/Summary.h"

namespace basquin {

// Doubles the users until throughput levels off or a budget breaks, and says what ran out first.
class LimitSearch {
public:
    // What one step gave.
    struct Figures {
        double seconds = 0;
        Tally tally;
        std::optional<LoadProfile> profile; // empty without a valve
        int replicas = 1;
        double driverCores = 0;
        int driverThreads = 1;
        bool sharesMachine = false;
    };

    LimitSearch(int maxUsers, double p99Ms, const LoadThresholds& thresholds, const RouteTable& routes);

    // Those of the step that is due; empty once the search is over.
    std::optional<int> users() const { return m_users; }
    void endStep(Figures figures);

    LimitSummary summary() const;
    // Of the step that shows what ran out, else of the last. Null before the first has ended.
    const Figures* tellingFigures() const;

private:
    struct Cause {
        std::string name; // empty if nothing ran out
        std::string explanation;
    };
    struct Measured {
        LimitStep step;
        Cause cause;
        Figures figures;
    };

    static Cause causeIn(const Figures& figures);
    std::string brokenBudget(const Tally& tally) const;
    std::optional<int> nextUsers();
    // The fastest that held the budgets; null if none did.
    const Measured* best() const;
    bool hasLevelledOff(size_t forSteps) const;
    // Null if nothing ran out.
    const Measured* saturated() const;

    int m_maxUsers;
    double m_p99Ms;
    LoadThresholds m_thresholds;
    const RouteTable& m_routes;
    std::optional<int> m_users = 1;
    std::vector<Measured> m_steps; // by users
    int m_halvings = 0;
};

} // namespace basquin
