#pragma once

#include "model/FindingBook.h"
#include "triage/Replayer.h"

namespace basquin {

// Code costs more the first time it runs. So when a request that ran new code breaks a budget, it is fired again, and
// only its steady cost counts. If the first time was very much slower, that is a cold start.
class WarmUp {
public:
    WarmUp(FindingBook& book, const Replayer& replayer)
        : m_book(book)
        , m_replayer(replayer)
    {
    }

    // True when it takes over judging this exchange's latency and allocation.
    bool holds(const Exchange& exchange, const Recipe& recipe);
    // Fires again what it holds.
    void settle();
    // The target has been restarted.
    void forget() { m_routesSeen.clear(); }
    // Breaches that turned out to be warm-up.
    int64_t excused() const { return m_excused; }

private:
    struct Held {
        Recipe recipe;
        const Step* step;
        int hop;
        Measurement first;
        std::string response;
    };

    void settle(const Held& held);
    std::optional<Measurement> steadyCostOf(const Held& held) const;
    bool couldBeCold(const Measurement& first) const;

    FindingBook& m_book;
    const Replayer& m_replayer;
    std::set<std::pair<int, int>> m_routesSeen; // with the hop
    std::vector<Held> m_held;
    int64_t m_excused = 0;
};

// Empty unless the first time was slow, and ten times its steady state.
std::optional<Finding> coldStart(const Measurement& first, const Measurement& steady, const std::string& route,
                                 int line, const Policy& policy);

} // namespace basquin
