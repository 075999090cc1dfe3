#pragma once

#include "model/Finding.h"
#include "model/Policy.h"

#include <functional>

namespace basquin {

// A campaign's findings by id, and which of them have changed. A finding's `replicas` name where it was seen.
class FindingBook {
public:
    using Amendment = std::function<void(Finding&)>;

    // `mask` takes the secrets out of whatever is kept.
    FindingBook(Policy policy, Amendment mask)
        : m_policy(std::move(policy))
        , m_mask(std::move(mask))
    {
    }

    // Counts one hit. The first hit and each worse one become the evidence, after `complete` has added what is costly.
    void hit(Finding finding, const Amendment& complete = {});
    // For what is tallied elsewhere: adds the finding, or refreshes its figures and sentence.
    void state(Finding finding, const Amendment& complete = {});
    // It stays seen where it was seen.
    void replace(Finding finding);
    void noteReplica(const std::string& id, const std::string& replica);
    // The campaign's clock, by which new findings are dated.
    void setTime(double seconds) { m_seconds = seconds; }

    const std::map<std::string, Finding>& all() const { return m_findings; }
    std::vector<Finding> gravestFirst() const;
    // The input of the latest hit, for when the worst one was a fluke. May be null.
    const Recipe* latestRecipe(const std::string& id) const;
    std::vector<Finding> takeChanged();
    // A hard finding has come, so the campaign must stop.
    bool hardBreach() const { return m_hardBreach; }

private:
    // Null when it is new and has now been added, or when its kind is off.
    Finding* knownOrAdd(Finding& finding, const Amendment& complete);
    // After a finding has shown which fault an entry of the baseline stands for.
    void acceptAgain();
    void stopIfHard(Finding& finding);

    Policy m_policy;
    Amendment m_mask;
    std::map<std::string, Finding> m_findings;
    std::map<std::string, Recipe> m_latestRecipes;
    std::set<std::string> m_changed;
    std::map<std::string, std::map<std::string, int64_t>> m_statedCounts; // by id and replica
    bool m_hardBreach = false;
    double m_seconds = 0;
};

} // namespace basquin
