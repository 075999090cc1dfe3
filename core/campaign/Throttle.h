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

    void fired(const Firing& firing, Instant now);
    void heard(const TargetStatus& status, const FindingBook& book, Instant now);

private:
    Search& m_search;
    const RouteTable& m_routes;
    std::set<int> m_tidyRoutes; // what they start is seen to end
    std::set<std::string> m_leakingRoutes;
};

} // namespace basquin
