#pragma once

#include "detect/ExchangeDetector.h"

namespace basquin {

// What one request takes and allocates. Code costs more the first time that it runs, so when a request that ran new
// code breaks a budget, it is fired again and only its steady cost counts. If the first time was very much slower, that
// is a cold start.
class CostDetector final : public ExchangeDetector {
public:
    explicit CostDetector(Inspection& inspection);

    std::optional<Check> lacks(Kind kind) const override;
    void observeFiring(const Firing& firing) override;
    void betweenFirings() override;
    void confirm() override;
    Check conclude(Kind kind) const override;
    Result<bool> reproduce(Finding& finding) override;
    bool showsAgain(const Finding& finding, const Recipe& recipe) override;

private:
    // A request that may only have been warming up.
    struct Held {
        Recipe recipe;
        Exchange exchange;
        int generation = 0; // of the target
    };

    std::vector<Finding> judge(const Exchange& exchange) const override;
    std::pair<int, int> replaysFor(const Finding& finding) const override;
    // The request may have waited for another thread, which was the one starved.
    std::string_view replayOption() const override { return "retime"; }
    void addEvidence(Finding& finding) override;

    std::vector<Finding> breachesOf(const Measurement& cost, const Step& step) const;
    std::optional<Finding> coldStartOf(const Measurement& first, const Measurement& steady, const Step& step) const;
    // It was over its latency budget, but too starved to say so.
    bool isInDoubt(const Measurement& cost) const;
    bool couldBeCold(const Measurement& first) const;
    bool isWorthRefiring(const Exchange& exchange) const;
    bool mayBeWarmUp(const Exchange& exchange);
    std::optional<Measurement> steadyCostOf(const Held& held);
    void settle(const Held& held);
    void settleAll();
    void takeRepeats(const Exchange& exchange, const Recipe& recipe);

    std::set<std::tuple<int, int, int>> m_seen; // the target's generation, a route and a hop
    std::vector<Held> m_held;
    std::map<Kind, Check> m_undecided;
    bool m_allocationMissing = false;
    mutable bool m_judgedInDoubt = false; // since the replays began
};

} // namespace basquin
