#pragma once

#include "common/Clock.h"
#include "model/RouteTable.h"
#include "model/TargetStatus.h"
#include "model/FindingBook.h"

namespace basquin {

// Files the spins, deadlocks and leaks in the valve's status reports, each under the request that it goes back to.
class ThreadWatch {
public:
    // That request's recipe, else one of that route, else null.
    using RecipeFinder = std::function<const Recipe*(const std::string& requestId, int route)>;
    using Redactor = std::function<std::string(std::string)>;

    ThreadWatch(FindingBook& book, const RouteTable& routes, Duration timeout, RecipeFinder findRecipe,
                Redactor redact);

    // A request that is still computing is only called a spin at its time-out, or in the final report.
    void absorb(const TargetStatus& status, bool final);

    // Something may yet turn out to be a spin or a deadlock.
    bool undecided() const { return m_undecided; }
    // Stalls that go back to no request that the valve knows of. They are not in the book.
    const std::map<std::string, Finding>& unattributed() const { return m_unattributed; }
    // Whatever has left threads or executors behind, even if too few to call it a pile.
    const std::map<std::string, Finding>& leakSuspects() const { return m_leakSuspects; }
    // Stalls that were there before the campaign began, a sentence each.
    const std::map<std::string, std::string>& inherited() const { return m_inherited; }
    // A spin or deadlock on another thread is why this request has not ended.
    bool explains(const std::string& requestId) const { return m_explained.contains(requestId); }

private:
    void absorb(const Stall& stall, bool final);
    Finding completed(Finding finding, const std::string& requestId, int route) const;

    FindingBook& m_book;
    const RouteTable& m_routes;
    Duration m_timeout;
    RecipeFinder m_findRecipe;
    Redactor m_redact;
    bool m_undecided = false;
    std::set<std::string> m_filed; // in this report
    std::map<std::string, Finding> m_unattributed;
    std::map<std::string, Finding> m_leakSuspects;
    std::map<std::string, std::string> m_inherited;
    std::set<std::string> m_explained;
};

} // namespace basquin
