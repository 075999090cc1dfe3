#pragma once

#include "common/Clock.h"

#include <vector>

namespace basquin {

// Keeps one thread's users away from the routes that do not answer, where they would all end up.
class StuckRoutes {
public:
    explicit StuckRoutes(size_t routes)
        : m_routes(routes)
    {
    }

    void sent(int route) { ++at(route).inFlight; }
    void ended(int route, Duration took, bool timedOut, bool wasStuck)
    {
        Route& each = at(route);
        --each.inFlight;
        each.stuck -= wasStuck ? 1 : 0;
        each.timedOut |= timedOut;
        m_any |= timedOut;
        each.slowest = timedOut ? each.slowest : std::max(each.slowest, took);
    }
    // Whether a request of that age is stuck, which is then noted until it ends.
    bool becomesStuck(int route, Duration age)
    {
        constexpr int timesTheSlowest = 4;
        if (age < std::chrono::seconds(2) || age < timesTheSlowest * at(route).slowest)
            return false;
        ++at(route).stuck;
        return m_any = true;
    }

    bool any() const { return m_any; }
    // One that has timed out gets one request at a time from then on.
    bool isShunned(int route) const
    {
        const Route& each = m_routes[static_cast<size_t>(route)];
        return each.stuck > 0 || (each.timedOut && each.inFlight > 0);
    }

private:
    struct Route {
        int inFlight = 0;
        int stuck = 0;
        bool timedOut = false;
        Duration slowest{};
    };

    Route& at(int route) { return m_routes[static_cast<size_t>(route)]; }

    std::vector<Route> m_routes;
    bool m_any = false;
};

} // namespace basquin
