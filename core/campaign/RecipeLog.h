#pragma once

#include "target/Prober.h"
#include "model/Finding.h"

#include <deque>

namespace basquin {

// The recipes that a later report of the valve may point back to, and the last few of all.
class RecipeLog {
public:
    void add(const Firing& firing);
    // That request's recipe, else the last one with which the route used other threads, else null.
    const Recipe* find(const std::string& requestId, int route) const;
    // Blames the last request that reached the target, and lists those before it.
    Finding targetDown(const std::string& why) const;
    Instant lastHandOff() const { return m_lastHandOff; }

private:
    struct Recent {
        Recipe recipe;
        const Step* lastStep = nullptr;
        std::optional<Failure> failure;
    };

    std::map<std::string, Recipe> m_byRequest;
    std::deque<std::string> m_order;
    std::map<int, Recipe> m_byRoute;
    std::deque<Recent> m_recent;
    Instant m_lastHandOff;
};

} // namespace basquin
