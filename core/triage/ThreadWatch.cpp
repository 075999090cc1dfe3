#include "triage/ThreadWatch.h"

#include "triage/StatusOracle.h"

#include <algorithm>

namespace basquin {

ThreadWatch::ThreadWatch(FindingBook& book, const RouteTable& routes, Duration timeout, RecipeFinder findRecipe,
                         Redactor redact)
    : m_book(book)
    , m_routes(routes)
    , m_timeout(timeout)
    , m_findRecipe(std::move(findRecipe))
    , m_redact(std::move(redact))
{
}

Finding ThreadWatch::completed(Finding finding, const std::string& requestId, int route) const
{
    if (const Recipe* recipe = m_findRecipe(requestId, route))
        finding.recipe = *recipe;
    for (auto& [label, text] : finding.facts) // threads are often named after a session or a user
        std::tie(label, text) = std::pair(m_redact(label), m_redact(text));
    return finding;
}

void ThreadWatch::absorb(const TargetStatus& status, bool final)
{
    m_undecided = false;
    m_filed.clear();
    for (const Stall& stall : status.stalls)
        absorb(stall, final);

    m_leakSuspects.clear();
    for (const LeakSite& leak : status.leaks) {
        const auto* route = m_routes.find(leak.route);
        // Threads that spin or are deadlocked pile up too, but that is not their fault.
        const bool stalled = std::any_of(status.stalls.begin(), status.stalls.end(), [&](const Stall& stall) {
            return stall.route == leak.route && stall.active && !stall.inRequest;
        });
        if (!route || (stalled && leak.kind == nameOf(Kind::ThreadLeak)))
            continue;
        const Finding finding = completed(leakFinding(leak, route->text, route->line), leak.requestId, leak.route);
        if (leak.leaking && m_filed.insert(finding.id).second)
            m_book.state(finding);
        if (leak.leaking || leak.ended == 0)
            m_leakSuspects.try_emplace(finding.id, finding);
    }
}

void ThreadWatch::absorb(const Stall& stall, bool final)
{
    const auto* route = m_routes.find(stall.route);
    const Finding finding =
        stallFinding(stall, route ? route->text : std::string(unknownRoute), route ? route->line : 0);
    if (!m_book.policy().watches(finding.kind))
        return;
    if (stall.inherited) {
        if (!stall.pending)
            m_inherited[finding.id] = "A " + stall.kind + " was there before the campaign began, at "
                + culpritFrame(stall.stack) + ". It is no finding of this campaign, but it may slow the target.";
        return;
    }
    const bool mayYetAnswer =
        finding.kind == Kind::Spin && stall.inRequest && std::chrono::milliseconds(stall.lastedMs) < m_timeout;
    if (stall.pending || (mayYetAnswer && !(final && stall.active))) {
        m_undecided |= stall.active && !m_book.all().contains(finding.id);
        return;
    }
    if (!m_filed.insert(finding.id).second)
        return;
    if (!stall.inRequest && m_explained.size() < 4096)
        m_explained.insert(stall.requestId);
    Finding filed = completed(finding, stall.requestId, stall.route);
    if (const auto known = m_book.all().find(finding.id); known != m_book.all().end())
        filed.count = known->second.count;
    if (route || m_book.policy().modeOf(finding.kind) == Policy::Mode::Hard)
        m_book.state(std::move(filed));
    else
        m_unattributed[finding.id] = std::move(filed);
}

} // namespace basquin
