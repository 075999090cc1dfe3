#include "detect/TargetDownDetector.h"

namespace basquin {

void TargetDownDetector::observeFiring(const Firing& firing)
{
    if (mode() != CampaignMode::Explore || firing.exchanges.empty())
        return;
    const Exchange& last = firing.exchanges.back();
    if (firing.failed() || (!last.cost && !last.rejected) || m_inspection.target.seemsDown())
        observeSilence();
}

Finding TargetDownDetector::afterLastRequest(const std::string& why) const
{
    if (mode() == CampaignMode::InProcess) { // the runner reports an iteration only once it is over
        Finding finding = makeFinding(Kind::TargetDown, m_inspection.inputs.front().name, 0);
        finding.proof = Finding::Proof::Evidence;
        finding.summary = "The JVM " + why + ".";
        finding.setFact("Its last output", m_inspection.target.logTail());
        return finding;
    }
    const RequestLog::Recent* last = nullptr;
    std::vector<std::string> requests;
    for (const RequestLog::Recent& recent : m_inspection.log.recent()) {
        if (recent.failure == Failure::Refused && last)
            continue; // it never got there
        last = &recent;
        requests.push_back(elided(describe(*recent.lastStep, recent.recipe), 300));
    }
    // Under load, many requests are in flight, and the log has only those that failed.
    const bool blamed = last && mode() != CampaignMode::Load;
    Finding finding = makeFinding(Kind::TargetDown, blamed ? last->lastStep->route : std::string(unknownRoute),
                                  blamed ? last->lastStep->line : 0);
    finding.proof = Finding::Proof::Evidence;
    finding.summary = (mode() == CampaignMode::Load ? "The target went down under load: "
                                                    : "The target went down during or just after this request: ")
        + why + ".";
    finding.recipe = blamed ? last->recipe : Recipe();
    finding.setFact(mode() == CampaignMode::Load ? "Last requests" : "Last requests, the oldest first",
                    joined(requests, "\n"));
    return finding;
}

void TargetDownDetector::observeSilence()
{
    const auto why = m_inspection.whyDown() ? std::nullopt : m_inspection.target.whyDown();
    if (!why)
        return;
    m_inspection.hit(afterLastRequest(*why));
    m_inspection.markDown(*why);
}

void TargetDownDetector::confirm()
{
    const bool hasValve = m_inspection.target.facts().handshake.has_value();
    if (!m_inspection.record.stop && (hasValve || !m_inspection.record.tally.total().failures.empty()))
        observeSilence();
    m_lookedAtTheEnd = true;
}

Check TargetDownDetector::conclude(Kind /*kind*/) const
{
    return m_lookedAtTheEnd ? Check::checked() : Check();
}

bool TargetDownDetector::showsAgain(const Finding& /*finding*/, const Recipe& recipe)
{
    m_inspection.fireAfresh(recipe);
    m_inspection.waitUntil(std::chrono::seconds(1), [] { return false; });
    return m_inspection.target.whyDown().has_value();
}

Result<bool> TargetDownDetector::reproduce(Finding& finding)
{
    const bool seen = showsAgain(finding, finding.recipe);
    recordScore(finding, seen ? 1 : 0, 1, seen);
    return seen;
}

} // namespace basquin
