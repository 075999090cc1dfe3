#include "explore/Scheduler.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace basquin {
namespace {

// An entry that just found something new is charged 1/16 of its time, so that it runs again soon. The share rises to
// all of it over this many turns without a find, plus a multiple of its longest gap between two finds.
constexpr double patienceTurns = 400;
constexpr double patienceFactor = 16;
// A first request loads classes and fills caches, and so says little of what the next ones cost.
constexpr Duration mostForAFirstTurn = std::chrono::milliseconds(5);

} // namespace

Scheduler::Turn Scheduler::next(Instant now)
{
    const auto rank = [now](const EntryTime& time) {
        const bool resting = time.restsUntil > now;
        return std::tuple(resting, resting ? time.notBefore : Instant(), time.chargedSeconds);
    };
    const auto chosen = std::min_element(m_entries.begin(), m_entries.end(),
                                         [&](const EntryTime& a, const EntryTime& b) { return rank(a) < rank(b); });
    m_levelSeconds = chosen->chargedSeconds =
        std::max(m_levelSeconds, chosen->chargedSeconds); // after a rest it does not catch up
    return {static_cast<size_t>(chosen - m_entries.begin()), chosen->notBefore};
}

void Scheduler::charge(size_t entry, Duration spent, bool foundSomething)
{
    EntryTime& time = m_entries.at(entry);
    if (!std::exchange(time.hasRun, true))
        spent = std::min(spent, mostForAFirstTurn);
    if (foundSomething)
        time.longestGapTurns = std::max(time.longestGapTurns, time.turnsSinceFind);
    time.turnsSinceFind = foundSomething ? 0 : time.turnsSinceFind + 1;
    const double patience = patienceTurns + patienceFactor * time.longestGapTurns;
    time.chargedSeconds += secondsOf(spent) * time.weight * std::clamp(time.turnsSinceFind / patience, 1.0 / 16, 1.0);
}

void Scheduler::rest(size_t entry, Instant now, Duration whole, Duration shortest)
{
    EntryTime& time = m_entries.at(entry);
    time.restsUntil = std::max(time.restsUntil, now + whole);
    time.notBefore = std::max(time.notBefore, now + shortest);
}

} // namespace basquin
