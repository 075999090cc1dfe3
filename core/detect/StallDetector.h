#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

// Threads that do not get on: they are deadlocked, they spin, or their request has timed out.
class StallDetector final : public ExchangeDetector {
public:
    explicit StallDetector(Inspection& inspection)
        : ExchangeDetector(inspection, {Kind::Deadlock, Kind::Spin, Kind::Hang})
    {
    }

    void observeFiring(const Firing& firing) override;
    void observeStatus(const TargetStatus& status) override;
    void observeLoad(const LoadFigures& figures) override;
    void confirm() override;
    void explain() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    std::vector<Finding> judge(const Exchange& exchange) const override;
    // Each costs a time-out.
    std::pair<int, int> replaysFor(const Finding& /*finding*/) const override { return {1, 1}; }

    void observeStall(const Stall& stall, std::set<std::string>& filed);
    // Those that are no longer among the stalls have ended, and so were hangs.
    void settleComputing(const std::vector<Stall>& stalls);
    void awaitSuspects();
    // Which of the campaign's inputs sets one more thread running in the spin's code.
    std::optional<Recipe> findTrigger(const std::string& site);

    std::optional<Instant> m_trafficEnded;
    std::set<Kind> m_suspected; // in the last status
    std::map<Kind, Check> m_checks;
    // Stalls that go back to no request that the valve knows of. They are filed once triage has looked for one.
    std::map<std::string, Finding> m_unattributed;
    bool m_explained = false;
    bool m_timedOutCompiling = false;
    std::set<std::string> m_traced; // the causes of those whose request it found
    // Requests that have not ended because of a spin or deadlock on another thread.
    std::set<std::string> m_heldUpRequests;
    // By id, the requests that timed out while they computed, and may yet turn out to spin.
    std::map<std::string, std::pair<Recipe, Exchange>> m_computing;
};

} // namespace basquin
