#include "explore/Scheduler.h"

#include <algorithm>
#include <tuple>

namespace basquin {
namespace {

// An entry pays an eighth just after new coverage, and the full price after this many turns without.
constexpr double patienceTurns = 400;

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
    account.turnsSincePayoff = paidOff ? 0 : account.turnsSincePayoff + 1;
    account.used += secondsOf(spent) * account.price * std::clamp(account.turnsSincePayoff / patienceTurns, 0.125, 1.0);
}

void Scheduler::rest(size_t entry, Instant now, Duration whole, Duration shortest)
{
    Account& account = m_entries.at(entry);
    account.restsUntil = std::max(account.restsUntil, now + whole);
    account.notBefore = std::max(account.notBefore, now + shortest);
}

} // namespace basquin
