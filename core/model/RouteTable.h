#pragma once

#include "model/Step.h"

#include <unordered_map>

namespace basquin {

// Numbers the routes, which is how the valve speaks of them.
class RouteTable {
public:
    int numberOf(const Step& step)
    {
        const auto [entry, added] = m_numbers.try_emplace(step.route, static_cast<int>(m_routes.size()));
        if (added)
            m_routes.push_back({step.route, step.line});
        return entry->second;
    }

    struct Route {
        std::string text;
        int line = 0;
    };
    const std::vector<Route>& all() const { return m_routes; }
    // Null for a number that we never gave out.
    const Route* find(int number) const
    {
        return number >= 0 && number < std::ssize(m_routes) ? &m_routes[static_cast<size_t>(number)] : nullptr;
    }

private:
    std::unordered_map<std::string, int> m_numbers;
    std::vector<Route> m_routes;
};

} // namespace basquin
