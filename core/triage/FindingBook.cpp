#include "triage/FindingBook.h"

#include <algorithm>

namespace basquin {

Finding* FindingBook::knownOrAdd(Finding& finding, const std::function<void(Finding&)>& complete)
{
    if (!m_policy.watches(finding.kind))
        return nullptr;
    finding.known = m_policy.known.contains(finding.id);
    if (const auto known = m_findings.find(finding.id); known != m_findings.end()) {
        // The valve can report a stall while its request is still in flight, before its recipe is on record.
        if (known->second.recipe.steps.empty() && !finding.recipe.steps.empty()) {
            known->second.recipe = finding.recipe;
            m_changed.insert(finding.id);
        }
        return &known->second;
    }
    if (complete)
        complete(finding);
    if (m_policy.modeOf(finding.kind) == Policy::Mode::Hard && !finding.tolerated && !finding.known) {
        m_hardBreach = true;
        if (finding.proof == Finding::Proof::Unreplayed)
            finding.proof = Finding::Proof::Evidence;
    }
    replace(finding);
    return nullptr;
}

void FindingBook::hit(Finding finding, const std::function<void(Finding&)>& complete)
{
    Finding* known = knownOrAdd(finding, complete);
    if (!known)
        return;
    m_changed.insert(known->id);
    known->count += 1;
    if (finding.worst > known->worst && known->replays == 0) {
        if (complete)
            complete(finding);
        finding.count = known->count;
        finding.proof = known->proof;
        *known = std::move(finding);
    } else {
        m_latestRecipes[known->id] = std::move(finding.recipe);
    }
}

void FindingBook::state(Finding finding)
{
    Finding* known = knownOrAdd(finding, {});
    if (!known || (known->count == finding.count && known->worst == finding.worst && known->summary == finding.summary))
        return;
    m_changed.insert(known->id);
    known->count = finding.count;
    known->worst = finding.worst;
    known->summary = std::move(finding.summary);
    known->tolerated = finding.tolerated;
    for (auto& [label, text] : finding.facts)
        known->setFact(label, std::move(text));
}

void FindingBook::replace(const Finding& finding)
{
    m_changed.insert(finding.id);
    (m_findings[finding.id] = finding).known = m_policy.known.contains(finding.id);
}

std::vector<Finding> FindingBook::gravestFirst() const
{
    std::vector<Finding> findings;
    findings.reserve(m_findings.size());
    for (const auto& [id, finding] : m_findings)
        findings.push_back(finding);
    std::sort(findings.begin(), findings.end(), isGraver);
    return findings;
}

const Recipe* FindingBook::latestRecipe(const std::string& id) const
{
    const auto found = m_latestRecipes.find(id);
    return found == m_latestRecipes.end() ? nullptr : &found->second;
}

std::vector<Finding> FindingBook::takeChanged()
{
    std::vector<Finding> changed;
    for (const std::string& id : std::exchange(m_changed, {}))
        changed.push_back(m_findings.at(id));
    return changed;
}

} // namespace basquin
