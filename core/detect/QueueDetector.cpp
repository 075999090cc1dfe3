#include "detect/QueueDetector.h"

#include <algorithm>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr Duration firstBurst = 100ms;
constexpr Duration laterBurst = 500ms;
constexpr int rounds = 6;
constexpr int64_t leastFirings = 8;
// An application that checks the size itself has its limit below this.
constexpr int64_t mostItems = 12'000;
constexpr int64_t deepEnoughToHuntEarly = 256;
constexpr int64_t leastClimbUnderLoad = 2000;
constexpr Duration drainWatch = 1s;

} // namespace

Finding QueueDetector::findingOf(const Backlog& backlog) const
{
    const RouteTable::Route& route = *m_inspection.record.routes.find(backlog.route);
    Finding finding = makeFinding(Kind::QueueGrowth, route.text, route.line, backlog.site);
    finding.stack = backlog.stack;
    finding.worst = static_cast<double>(backlog.depth);
    finding.count = backlog.added;
    finding.recipe = m_inspection.recipeOf(backlog.requestId, backlog.route);
    finding.setFact("Queue", backlog.name + (backlog.item.empty() ? "" : ", of " + backlog.item));
    return finding;
}

void QueueDetector::followClimb(const Backlog& backlog)
{
    const Instant now = m_inspection.target.now();
    Climb& climb = m_climbs.try_emplace(backlog.queue, Climb{now, backlog.depth, backlog.depth, now}).first->second;
    if (backlog.depth < climb.depth / 2 || backlog.depth < leastFirings)
        climb = {now, backlog.depth, backlog.depth, now};
    else if (backlog.depth > climb.depth + climb.depth / 100)
        std::tie(climb.depth, climb.until) = std::pair(backlog.depth, now);
}

void QueueDetector::observeStatus(const TargetStatus& status)
{
    m_maxHeapBytes = status.gauges.maxHeapBytes;
    for (const Backlog& backlog : status.queues) {
        if (!m_inspection.record.routes.find(backlog.route) || backlog.site.empty())
            continue;
        // One that is no longer reported stays a suspect, since a restart may have emptied it.
        const auto known = std::ranges::find_if(m_backlogs, [&](const Backlog& each) {
            return each.route == backlog.route && each.site == backlog.site && each.name == backlog.name;
        });
        (known == m_backlogs.end() ? m_backlogs.emplace_back() : *known) = backlog;
        if (mode() != CampaignMode::Load || m_inTriage)
            continue;
        followClimb(backlog);
        // Many users may outrun a queue that one cannot, so the load's own evidence counts, once it is past any limit.
        const Climb& climb = m_climbs.at(backlog.queue);
        const double seconds = secondsOf(climb.until - climb.since);
        if (climb.depth - climb.firstDepth < mostItems || seconds < 3 || backlog.added < leastClimbUnderLoad)
            continue;
        Finding finding = findingOf(backlog);
        finding.proof = Finding::Proof::Evidence;
        finding.worst = static_cast<double>(climb.depth);
        finding.summary = "Under load, a queue with no bound grew to " + counted(climb.depth, "item") + " in "
            + fixed(seconds, 1) + " s.";
        m_inspection.state(std::move(finding));
    }
}

QueueDetector::Burst QueueDetector::fireFor(Duration time, int64_t maxItems, const std::function<Recipe()>& source)
{
    Burst burst;
    const Instant start = m_inspection.target.now();
    // All that it allocates might wait in the queue.
    for (int64_t items = 0;
         !m_inspection.mustStop() && burst.bytes < m_maxHeapBytes / 8 / rounds && items < maxItems;) {
        const Duration took = m_inspection.target.now() - start;
        if (took >= (burst.firings < leastFirings ? 3 * laterBurst : time))
            break;
        const Firing firing = m_inspection.fire(source());
        ++burst.firings;
        for (const Exchange& exchange : firing.exchanges) {
            const Measurement* cost = exchange.cost ? &*exchange.cost : nullptr;
            burst.bytes += cost ? cost->bytes().value_or(0) : 0;
            items += cost ? cost->queued : 0;
            if (cost && cost->queued > 0)
                burst.feeding = firing.recipe;
            // It may use up something else first.
            if (!cost || (cost->held + cost->threads > 0 && burst.firings >= leastFirings))
                return burst;
        }
    }
    return burst;
}

std::optional<std::map<int, Backlog>> QueueDetector::backlogsOf(int route)
{
    const auto status = m_inspection.mustStop() ? std::nullopt : m_inspection.target.status();
    if (!status)
        return std::nullopt;
    m_maxHeapBytes = status->gauges.maxHeapBytes;
    std::map<int, Backlog> backlogs;
    for (const Backlog& backlog : status->queues) {
        if (backlog.route == route)
            backlogs[backlog.queue] = backlog;
    }
    return backlogs;
}

Result<std::optional<Finding>> QueueDetector::hunt(int route, const std::function<Recipe()>& source)
{
    const std::optional<Finding> none;
    const Instant start = m_inspection.target.now();
    auto before = backlogsOf(route);
    std::optional<Backlog> growing;
    std::vector<std::pair<int64_t, int64_t>> curve{{0, 0}};
    Recipe feeding;
    for (int round = 0; before && round <= rounds; ++round) {
        Burst burst =
            fireFor(round == 0 ? firstBurst : laterBurst, round == 0 ? mostItems / 16 : mostItems / rounds, source);
        auto after = backlogsOf(route);
        if (!after)
            return cannotTell();
        int64_t rise = 0;
        for (const auto& [queue, now] : *after) {
            // Until it has been seen, it may have been deep already.
            const Backlog then = before->contains(queue) ? before->at(queue) : Backlog();
            const int64_t more = now.depth - then.depth;
            if ((round == 0 || queue == growing->queue) && more > rise && 5 * more >= now.added - then.added)
                std::tie(rise, growing) = std::pair(more, now);
        }
        if (rise < leastFirings / 2)
            return none;
        curve.emplace_back(curve.back().first + burst.firings, curve.back().second + rise);
        feeding = burst.feeding.steps.empty() ? feeding : burst.feeding;
        before = after;
    }
    const double seconds = secondsOf(m_inspection.target.now() - start);
    m_inspection.waitUntil(drainWatch, [] { return false; });
    auto rested = before ? backlogsOf(route) : std::nullopt;
    if (!rested)
        return cannotTell();
    const auto [firings, rise] = curve.back();
    const int64_t drained = growing->depth - (*rested)[growing->queue].depth;
    if (2 * drained > rise) // it was a burst
        return none;
    Finding finding = findingOf(*growing);
    finding.recipe = feeding.steps.empty() ? finding.recipe : feeding;
    finding.growth = curve;
    finding.summary = "Over " + counted(firings, "firing") + " in " + fixed(seconds, 1)
        + " s, a queue with no bound grew by " + counted(rise, "item") + ". It drains "
        + withThousands(std::max<int64_t>(0, drained)) + " a second.";
    recordScore(finding, rounds + 1, rounds + 1, true);
    return std::optional(finding);
}

void QueueDetector::investigate(const Backlog& backlog)
{
    const Finding suspect = findingOf(backlog);
    const InputSource* entry = m_inspection.sourceOf(backlog.route);
    if (m_hunted.contains(backlog.route) || suspect.recipe.steps.empty()
        || m_inspection.hasShown({"", suspect.recipe.steps}, harmsTarget))
        return;
    m_inspection.record.setActivity("Filling the queue of " + suspect.route);
    const auto found =
        hunt(backlog.route, [&] { return mode() == CampaignMode::Load && entry ? entry->draw() : suspect.recipe; });
    if (found && *found)
        m_inspection.state(**found);
    if (found && (*found || m_inTriage))
        m_hunted.insert(backlog.route);
    if (!found && m_inTriage)
        m_check = m_inspection.mustStop() ? m_inspection.cutShort("the queue of " + suspect.route + " could be judged")
                                          : Check::incomplete("the valve did not say how its queues stood");
}

// Before its backlog is taken for retention.
void QueueDetector::betweenFirings()
{
    for (size_t i = 0; i < m_backlogs.size() && policy().watches(Kind::QueueGrowth); ++i) {
        if (m_backlogs[i].depth >= deepEnoughToHuntEarly && m_backlogs[i].consumed
            && m_triedEarly.insert(m_backlogs[i].route).second)
            m_inspection.triageEarly([this, backlog = m_backlogs[i]] { investigate(backlog); });
    }
}

void QueueDetector::confirm()
{
    m_inTriage = true;
    if (!m_inspection.target.facts().seesBelow() || !policy().watches(Kind::QueueGrowth))
        return;
    m_check = Check::checked();
    for (const Backlog& backlog : m_backlogs)
        investigate(backlog);
}

bool QueueDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    const auto found = hunt(m_inspection.record.routes.numberOf(finding.route), [&] { return recipe; });
    return found && *found && (*found)->id == finding.id;
}

Result<bool> QueueDetector::reproduce(Finding& finding)
{
    const auto found = hunt(m_inspection.record.routes.numberOf(finding.route), [&] { return finding.recipe; });
    if (!found)
        return found.problem();
    const bool shown = *found && (*found)->id == finding.id;
    if (!shown && finding.growth.empty())
        return cannotTell("one request at a time does not fill it, but it was found under load; run the load again");
    recordScore(finding, shown ? (*found)->reproduced : 0, shown ? (*found)->replays : 1, shown);
    if (shown)
        std::tie(finding.summary, finding.growth) = std::tie((*found)->summary, (*found)->growth);
    return shown;
}

} // namespace basquin
