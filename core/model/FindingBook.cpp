#include "model/FindingBook.h"

#include "model/Fault.h"

#include <algorithm>
#include <utility>

namespace basquin {

namespace {

// As a fact, which every view and report shows.
void nameReplicas(Finding& finding)
{
    if (!finding.replicas.empty())
        finding.setFact("Seen on", joined(finding.replicas, ", "));
}

} // namespace

void FindingBook::stopIfHard(Finding& finding)
{
    if (!m_policy.isHard(finding.kind) || finding.tolerated || finding.known)
        return;
    m_hardBreach = true;
    if (finding.proof == Finding::Proof::Unreplayed)
        finding.proof = Finding::Proof::Evidence;
}

Finding* FindingBook::knownOrAdd(Finding& finding, const Amendment& complete)
{
    if (!m_policy.watches(finding.kind))
        return nullptr;
    if (const auto known = m_findings.find(finding.id); known != m_findings.end()) {
        // Under load, the valve can report a stall before any request of its route is on record.
        if (known->second.recipe.steps.empty() && !finding.recipe.steps.empty()) {
            known->second.recipe = finding.recipe.leadingTo(finding.route);
            m_changed.insert(finding.id);
        }
        for (const std::string& replica : finding.replicas)
            noteReplica(finding.id, replica);
        return &known->second;
    }
    if (complete)
        complete(finding);
    finding.known = m_policy.known.accepts(finding);
    stopIfHard(finding);
    replace(std::move(finding));
    return nullptr;
}

void FindingBook::hit(Finding finding, const Amendment& complete)
{
    Finding* known = knownOrAdd(finding, complete);
    if (!known)
        return;
    m_changed.insert(known->id);
    known->count += 1;
    if (known->malformedOnly && !finding.malformedOnly) { // a well-formed input is the better evidence
        if (complete)
            complete(finding);
        finding.count = known->count;
        replace(std::move(finding));
    } else if (finding.worst > known->worst && known->replays == 0) {
        finding.history = known->history;
        if (complete)
            complete(finding);
        std::tie(finding.count, finding.proof, finding.history) = std::tie(known->count, known->proof, known->history);
        replace(std::move(finding));
    } else {
        m_latestRecipes[known->id] = finding.recipe.leadingTo(finding.route);
    }
}

void FindingBook::state(Finding finding, const Amendment& complete)
{
    const bool ofOneReplica = !finding.replicas.empty();
    if (ofOneReplica) { // each keeps its own tally
        auto& counts = m_statedCounts[finding.id];
        counts[finding.replicas.front()] = std::exchange(finding.count, 0);
        for (const auto& [replica, count] : counts)
            finding.count += count;
    }
    Finding* known = knownOrAdd(finding, complete);
    if (!known)
        return;
    if (ofOneReplica && known->worst > finding.worst)
        std::tie(finding.worst, finding.summary) = std::tie(known->worst, known->summary);
    const auto figuresOf = [](Finding& each) { return std::tie(each.count, each.worst, each.summary, each.tolerated); };
    if (figuresOf(*known) == figuresOf(finding))
        return;
    m_mask(finding);
    m_changed.insert(known->id);
    figuresOf(*known) = figuresOf(finding);
    for (auto& [label, text] : finding.facts)
        known->setFact(label, std::move(text));
    stopIfHard(*known);
}

void FindingBook::replace(Finding finding)
{
    m_mask(finding);
    finding.recipe = finding.recipe.leadingTo(finding.route);
    if (m_policy.known.ids.contains(finding.id) && m_policy.known.ids.insert(faultIdOf(finding)).second)
        acceptAgain();
    finding.known = m_policy.known.accepts(finding);
    finding.foundAtSeconds = m_seconds;
    if (const auto kept = m_findings.find(finding.id); kept != m_findings.end())
        std::tie(finding.replicas, finding.foundAtSeconds) =
            std::tie(kept->second.replicas, kept->second.foundAtSeconds);
    nameReplicas(finding);
    const std::string& id = *m_changed.insert(finding.id).first;
    m_findings[id] = std::move(finding);
}

void FindingBook::acceptAgain()
{
    for (auto& [id, finding] : m_findings) {
        if (!finding.known && (finding.known = m_policy.known.accepts(finding)))
            m_changed.insert(id);
    }
}

void FindingBook::noteReplica(const std::string& id, const std::string& replica)
{
    const auto known = m_findings.find(id);
    if (known == m_findings.end() || std::ranges::count(known->second.replicas, replica) > 0)
        return;
    known->second.replicas.push_back(replica);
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
