#pragma once

#include "target/Exchange.h"

#include <deque>

namespace basquin {

// The recipes that a later report of the valve may point back to, and the last few of all.
class RequestLog {
public:
    void add(const Firing& firing, Instant now);
    void add(const std::string& requestId, int route, const Recipe& recipe);
    // That request's recipe, else the last one with which the route left something behind, else null.
    const Recipe* find(const std::string& requestId, int route) const;
    // When a request last started a thread or handed work to one, or may have.
    std::optional<Instant> lastHandOff() const { return m_lastHandOff; }

    struct Recent {
        Recipe recipe;
        const Step* lastStep = nullptr;
        std::optional<Failure> failure;
    };
    const std::deque<Recent>& recent() const { return m_recent; }

private:
    std::map<std::string, Recipe> m_byRequest;
    std::deque<std::string> m_order;
    size_t m_bytes = 0;
    std::map<int, Recipe> m_byRoute;
    std::deque<Recent> m_recent;
    std::optional<Instant> m_lastHandOff;
};

} // namespace basquin
