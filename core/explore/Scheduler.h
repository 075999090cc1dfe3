#pragma once

#include "common/Clock.h"

#include <vector>

namespace basquin {

// Shares the campaign's time, not its requests, among the grammar's entries: the one that has used least goes next.
// So a slow route is visited rarely by itself, and one that has just paid off is charged less.
class Scheduler {
public:
    explicit Scheduler(size_t entries)
        : m_entries(entries)
    {
    }

    struct Turn {
        size_t entry = 0;
        Instant notBefore;
    };
    Turn next(Instant now);

    void charge(size_t entry, Duration spent, bool paidOff);
    // It has shown its fault, so its time counts several times over.
    void disfavour(size_t entry) { m_entries.at(entry).price = 4; }
    // Others go first for the whole rest. Even with nothing else to do, it waits for the shortest.
    void rest(size_t entry, Instant now, Duration whole, Duration shortest);

private:
    struct Account {
        double used = 0;
        double price = 1;
        double turnsSincePayoff = 0;
        double longestWait = 0;
        Instant restsUntil;
        Instant notBefore;
    };
    std::vector<Account> m_entries;
    double m_level = 0; // what the entries that are in turn have used
};

} // namespace basquin
