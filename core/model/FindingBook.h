#pragma once

#include "model/Finding.h"
#include "model/Policy.h"

#include <functional>

namespace basquin {

// A campaign's findings by id, and which of them have changed.
class FindingBook {
public:
    explicit FindingBook(Policy policy)
        : m_policy(std::move(policy))
    {
    }

    const Policy& policy() const { return m_policy; }

    // Counts one hit. The first hit and each worse one become the evidence, after `complete` has added what is costly.
    void hit(Finding finding, const std::function<void(Finding&)>& complete = {});
    // For what is tallied elsewhere: adds the finding, or refreshes its figures and sentence.
    void state(Finding finding);
    void replace(const Finding& finding);
    // What is filed from now on was seen on this replica. Empty for the target as a whole.
    void setReplica(const std::string& name) { m_replica = name; }
    void noteReplica(const std::string& id);

    const std::map<std::string, Finding>& all() const { return m_findings; }
    std::vector<Finding> gravestFirst() const;
    // The input of the latest hit, for when the worst one was a fluke. May be null.
    const Recipe* latestRecipe(const std::string& id) const;
    std::vector<Finding> takeChanged();
    // A hard finding has come, so the campaign must stop.
    bool hardBreach() const { return m_hardBreach; }

private:
    // Null when it is new and has now been added, or when its kind is off.
    Finding* knownOrAdd(Finding& finding, const std::function<void(Finding&)>& complete);

    Policy m_policy;
    std::map<std::string, Finding> m_findings;
    std::map<std::string, Recipe> m_latestRecipes;
    std::set<std::string> m_changed;
    std::string m_replica;
    std::map<std::string, std::map<std::string, int64_t>> m_statedCounts; // by id and replica
    bool m_hardBreach = false;
};

} // namespace basquin
