#pragma once

#include "explore/Search.h"
#include "model/FindingBook.h"
#include "model/RouteTable.h"
#include "model/TargetStatus.h"

namespace basquin {

// Keeps the search off routes that would eat the campaign or kill the target. It must act on suspicion: by the time a
// spin is certain, thousands more requests could have started one each.
class Throttle {
public:
    Throttle(Search& search, const RouteTable& routes)
        : m_search(search)
        , m_routes(routes)
    {
    }

    // A restart refills the pools, so the routes that a leak held up need no long rest then.
    void fired(const Firing& firing, Instant now, bool canRestart);
    void heard(const TargetStatus& status, const FindingBook& book, Instant now);
    // The grammar's entries that are sent no more, since they drain a pool.
    size_t retiredEntries() const { return m_drainingEntries.size(); }

private:
    void heardOfLeases(const LeakSite& leak, Instant now);

    Search& m_search;
    const RouteTable& m_routes;
    std::set<int> m_tidyRoutes; // what they start is seen to end
    std::set<std::string> m_leakingRoutes;
    std::set<size_t> m_drainingEntries;
    std::map<int, Duration> m_paceOfReleases; // by route, where another thread gives back what a request took
    std::map<std::pair<int, int>, int64_t> m_added; // by queue and route
};

} // namespace basquin
