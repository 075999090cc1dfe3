#include "detect/TimelineDetector.h"

namespace basquin {
namespace {

constexpr size_t maxSuspects = 4096;
constexpr int triesPerSuspect = 3;
constexpr int drawsAfterLoad = 16;

} // namespace

void TimelineDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        const bool isJudged = exchange.cost && exchange.cost->drainedBy.empty() && policy().watches(kinds().front());
        std::pair key(exchange.route, isJudged ? suspicionOf(exchange) : "");
        if (key.second.empty())
            continue;
        if (m_suspects.size() >= maxSuspects && !m_suspects.contains(key)) {
            m_overflowed = true;
            continue;
        }
        Suspect& suspect = m_suspects[std::move(key)];
        for (Finding hit : suspect.shown) {
            hit.recipe = firing.recipe;
            m_inspection.hit(std::move(hit));
        }
        if (!suspect.shown.empty() || suspect.tries >= triesPerSuspect)
            continue;
        suspect.uncounted += suspect.untried ? 1 : 0;
        suspect.untried = firing.recipe;
        suspect.generation = m_inspection.generation();
        m_anyUntried = true;
    }
}

void TimelineDetector::settle(const Key& key)
{
    Suspect& suspect = m_suspects.at(key);
    const auto isSuspectAgain = [&](const Exchange& exchange) {
        return exchange.route == key.first && exchange.cost && suspicionOf(exchange) == key.second;
    };
    // A login may cost more than all the rest, but a fault may also show only early in a session.
    Firing firing = m_inspection.fire(*suspect.untried, replayOption());
    if (!firing.cancelled() && std::ranges::none_of(firing.exchanges, isSuspectAgain))
        firing = m_inspection.fireAfresh(*suspect.untried, replayOption());
    if (firing.cancelled())
        return;
    takeTimelines(firing, key.first, suspect);
    suspect.lostToRestart = suspect.generation != m_inspection.generation() && suspect.shown.empty()
        && std::ranges::none_of(firing.exchanges, isSuspectAgain);
    for (const Exchange& exchange : firing.exchanges) {
        const auto other = exchange.cost && exchange.cost->timeline && exchange.route != key.first
            ? m_suspects.find({exchange.route, suspicionOf(exchange)})
            : m_suspects.end();
        if (other != m_suspects.end() && other->second.untried)
            takeTimelines(firing, exchange.route, other->second);
    }
}

void TimelineDetector::takeTimelines(const Firing& firing, int route, Suspect& suspect)
{
    suspect.untried.reset();
    suspect.lostToRestart = false;
    ++suspect.tries;
    for (const Exchange& exchange : firing.exchanges) {
        for (Finding& finding : exchange.route == route ? judge(exchange) : std::vector<Finding>()) {
            const Finding named = makeFinding(finding.kind, finding.route, finding.line, finding.cause);
            file(std::move(finding), exchange, firing.recipe);
            for (int64_t hit = 0; hit < suspect.uncounted; ++hit) {
                Finding again = named;
                again.recipe = firing.recipe;
                m_inspection.hit(std::move(again));
            }
            suspect.shown.push_back(named);
        }
    }
    suspect.uncounted = 0;
}

void TimelineDetector::settleUpTo(size_t most)
{
    if (!m_anyUntried)
        return;
    size_t settled = 0;
    for (auto& [key, suspect] : m_suspects) {
        const bool harmful = suspect.untried && m_inspection.hasShown({"", suspect.untried->steps}, harmsTarget);
        if (harmful)
            suspect.untried.reset();
        else if (suspect.untried && !m_inspection.mustStop() && settled++ < most)
            settle(key);
    }
    m_anyUntried = std::ranges::any_of(m_suspects, [](const auto& each) { return each.second.untried.has_value(); });
}

void TimelineDetector::betweenFirings()
{
    if (policy().isHard(kinds().front()))
        settleUpTo(maxSuspects);
    else if (m_inspection.hasTimeForEarlyReplay())
        settleUpTo(1);
}

void TimelineDetector::sampleRoutes()
{
    m_inspection.record.setActivity("Looking for " + std::string(nameOf(kinds().front())) + " in single requests");
    const Duration share = m_inspection.timeLeft() / (12 * std::max<int64_t>(1, std::ssize(m_inspection.inputs)));
    int fewest = drawsAfterLoad;
    for (const InputSource& source : m_inspection.inputs) {
        if (m_inspection.hasShown(source, harmsTarget))
            continue;
        int draws = 0;
        for (Instant end; draws < drawsAfterLoad && (draws == 0 || m_inspection.target.now() < end); ++draws) {
            if (m_inspection.mustStop()) {
                m_sampling = m_inspection.cutShort("each route had been sent by itself");
                return;
            }
            observeFiring(m_inspection.fire(source.draw()));
            end = draws == 0 ? m_inspection.target.now() + share : end; // the first may only warm it up
        }
        fewest = std::min(fewest, draws);
    }
    m_sampling =
        Check::checked("on " + (fewest < drawsAfterLoad ? std::to_string(fewest) + " to " : "")
                       + counted(drawsAfterLoad, "input") + " of each route, sent one at a time after the load");
}

void TimelineDetector::confirm()
{
    if (!m_inspection.target.facts().seesBelow() || !policy().watches(kinds().front()))
        return;
    if (mode() == CampaignMode::Load)
        sampleRoutes();
    settleUpTo(maxSuspects);
}

// Each has been seen twice by now, so this can wait for the checks that are still open.
void TimelineDetector::explain()
{
    replayAll(kinds().front());
}

Check TimelineDetector::conclude(Kind kind) const
{
    if (m_anyUntried)
        return m_inspection.cutShort("a suspect request could be tried again");
    if (std::ranges::any_of(m_suspects, [](const auto& each) { return each.second.lostToRestart; }))
        return Check::incomplete("the target was restarted before a suspect request could be tried again",
                                 "Fix what made it restart, and run again.");
    if (m_overflowed)
        return Check::incomplete("there were more than "
                                     + counted(static_cast<int64_t>(maxSuspects), "suspect request"),
                                 "Fix those that are reported, and run again.");
    return mode() == CampaignMode::Load ? m_sampling.value_or(Check()) : ExchangeDetector::conclude(kind);
}

bool TimelineDetector::isShownBy(const Finding& finding, const Firing& firing) const
{
    const bool suspicious = std::ranges::any_of(firing.exchanges, [&](const Exchange& exchange) {
        return exchange.cost && exchange.step->route == finding.route && !suspicionOf(exchange).empty();
    });
    return suspicious && ExchangeDetector::isShownBy(finding, m_inspection.fire(firing.recipe, replayOption()));
}

} // namespace basquin
