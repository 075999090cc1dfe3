#pragma once

#include "model/Recipe.h"

#include <unordered_map>

namespace basquin {

// Numbers the routes, which is how the valve speaks of them. Threads may share one once all have been added.
class RouteTable {
public:
    void add(const Steps& steps, bool expected = true)
    {
        for (const auto& step : steps) {
            if (m_numbers.try_emplace(step->route, static_cast<int>(m_routes.size())).second)
                m_routes.push_back({step->route, step->line, expected});
        }
    }
    void add(const Recipe& recipe)
    {
        if (recipe.login)
            add(recipe.login->steps);
        add(recipe.steps);
    }

    bool has(const std::string& route) const { return m_numbers.contains(route); }
    // It must have been added.
    int numberOf(const std::string& route) const { return m_numbers.at(route); }

    struct Route {
        std::string text;
        int line = 0;
        bool expected = true; // a campaign must send it; one that only a seed has need not get its turn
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
