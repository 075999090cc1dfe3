#pragma once

#include "common/Clock.h"

#include <vector>

namespace basquin {

// Shares the campaign's time, not its requests, among the grammar's entries: the one that has used least goes next.
// So a slow route gets few turns. One that has just found something new is charged less.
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

    void charge(size_t entry, Duration spent, bool foundSomething);
    // For an entry that has a finding already: its time is charged four times over.
    void disfavour(size_t entry) { m_entries.at(entry).weight = 4; }
    // Other entries go first for `whole`. If there are none, it still waits for `shortest`.
    void rest(size_t entry, Instant now, Duration whole, Duration shortest);

private:
    struct EntryTime {
        double chargedSeconds = 0;
        double weight = 1;
        double turnsSinceFind = 0;
        bool hasRun = false;
        double longestGapTurns = 0;
        Instant restsUntil;
        Instant notBefore;
    };
    std::vector<EntryTime> m_entries;
    double m_levelSeconds = 0; // the charged time of the entry that was chosen last
};

} // namespace basquin
