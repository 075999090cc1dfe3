#include "model/FindingBook.h"

#include <algorithm>

namespace basquin {

namespace {

// As a fact, which every view and report shows.
void nameReplicas(Finding& finding)
{
    if (!finding.replicas.empty())
        finding.setFact("Seen on", joined(finding.replicas, ", "));
}

} // namespace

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
        noteReplica(finding.id);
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
        finding.replicas = std::move(known->replicas);
        nameReplicas(*known = std::move(finding));
    } else {
        m_latestRecipes[known->id] = std::move(finding.recipe);
    }
}

void FindingBook::state(Finding finding)
{
    if (!m_replica.empty()) { // each replica keeps its own tally
        auto& counts = m_statedCounts[finding.id];
        counts[m_replica] = std::exchange(finding.count, 0);
        for (const auto& [replica, count] : counts)
            finding.count += count;
    }
    Finding* known = knownOrAdd(finding, {});
    if (known && !m_replica.empty() && known->worst > finding.worst)
        std::tie(finding.worst, finding.summary) = std::tie(known->worst, known->summary);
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
    const auto [entry, isNew] = m_findings.try_emplace(finding.id, finding);
    Finding& kept = entry->second;
    const auto replicas = kept.replicas;
    kept = finding;
    kept.replicas = replicas;
    kept.known = m_policy.known.contains(finding.id);
    isNew ? noteReplica(finding.id) : nameReplicas(kept);
}

void FindingBook::noteReplica(const std::string& id)
{
    const auto known = m_replica.empty() ? m_findings.end() : m_findings.find(id);
    if (known == m_findings.end() || std::ranges::count(known->second.replicas, m_replica) > 0)
        return;
    known->second.replicas.push_back(m_replica);
    nameReplicas(known->second);
    m_changed.insert(id);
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
