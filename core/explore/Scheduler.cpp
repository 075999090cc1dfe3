#include "explore/Scheduler.h"

#include <algorithm>
#include <tuple>

namespace basquin {
namespace {

// An entry pays a sixteenth just after it has paid off, and the full price after this many turns without. The longer
// its last payoff was in coming, the longer the next may take.
constexpr double patienceTurns = 400;
constexpr double patienceFactor = 16;

} // namespace

Scheduler::Turn Scheduler::next(Instant now)
{
    const auto rank = [now](const Account& account) {
        const bool resting = account.restsUntil > now;
        return std::tuple(resting, resting ? account.notBefore : Instant(), account.used);
    };
    const auto chosen = std::min_element(m_entries.begin(), m_entries.end(),
                                         [&](const Account& a, const Account& b) { return rank(a) < rank(b); });
    m_level = chosen->used = std::max(m_level, chosen->used); // a rest earns no credit
    return {static_cast<size_t>(chosen - m_entries.begin()), chosen->notBefore};
}

void Scheduler::charge(size_t entry, Duration spent, bool paidOff)
{
    Account& account = m_entries.at(entry);
    if (paidOff)
        account.longestWait = std::max(account.longestWait, account.turnsSincePayoff);
    account.turnsSincePayoff = paidOff ? 0 : account.turnsSincePayoff + 1;
    const double patience = patienceTurns + patienceFactor * account.longestWait;
    account.used += secondsOf(spent) * account.price * std::clamp(account.turnsSincePayoff / patience, 1.0 / 16, 1.0);
}

void Scheduler::rest(size_t entry, Instant now, Duration whole, Duration shortest)
{
    Account& account = m_entries.at(entry);
    account.restsUntil = std::max(account.restsUntil, now + whole);
    account.notBefore = std::max(account.notBefore, now + shortest);
}

} // namespace basquin
