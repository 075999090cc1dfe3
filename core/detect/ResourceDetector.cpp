#include "detect/ResourceDetector.h"

#include <algorithm>

namespace basquin {
namespace {

using namespace std::chrono_literals;

// A little more than the valve's grace for another thread to give it back.
constexpr Duration overduePatience = 9s;
constexpr int maxRounds = 4;
constexpr int drawsToFindALeak = 300;
constexpr const char* unknownInputFact = "Input";

bool holdsSomething(const Firing& firing, const std::string& route)
{
    return std::ranges::any_of(firing.exchanges, [&](const Exchange& each) {
        return each.step->route == route && each.cost && each.cost->held > 0;
    });
}

bool mayBecomeALeak(const LeakSite& site)
{
    return !site.leaking && site.pending && site.requests >= site.enough;
}

// Where others were given back late, the young ones will be too.
bool needsReplays(const LeakSite& site)
{
    return (site.overdue > 0 || (site.pending && site.ended == 0))
        && (site.stack.empty() || (!site.leaking && site.requests < site.enough));
}

} // namespace

Finding ResourceDetector::findingOf(const LeakSite& site) const
{
    const RouteTable::Route& route = *m_inspection.record.routes.find(site.route);
    Finding finding = makeFinding(Kind::ResourceLeak, route.text, route.line, site.resource + " in " + site.site);
    finding.count = site.overdue;
    finding.worst = static_cast<double>(site.overdue);
    finding.stack = site.stack;
    finding.proof = Finding::Proof::Evidence;
    const bool isFile = site.resource.ends_with("file");
    finding.summary = "Its requests ended without "
        + std::string(isFile                                      ? "deleting "
                          : site.resource.ends_with("flater")     ? "calling end() on "
                          : site.resource.ends_with("connection") ? "closing "
                                                                  : "releasing ")
        + (site.resource == "lock" ? "a lock" : counted(site.overdue, site.resource))
        + (site.abandoned >= site.overdue
               ? ", and nothing refers to " + std::string(site.overdue == 1 ? "it" : "them") + " any more."
               : ".")
        + (site.drained ? " Other requests have since gone without." : "");
    finding.setFact(isFile ? "File" : site.scarce && site.resource != "lock" ? "Taken from" : "Class", site.name);
    const auto found = m_inputs.find(site.route);
    finding.recipe = found != m_inputs.end() ? found->second : m_inspection.recipeOf(site.requestId, site.route);
    return finding;
}

void ResourceDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges)
        m_victimSeen |= (exchange.stall && !exchange.stall->drainedBy.empty())
            || (exchange.cost && !exchange.cost->drainedBy.empty());
}

void ResourceDetector::observeStatus(const TargetStatus& status)
{
    m_dropped = std::max(m_dropped, status.dropped);
    m_sites.clear();
    std::set<std::string> filed;
    for (const LeakSite& site : status.leaks) {
        if (site.kind != nameOf(Kind::ResourceLeak) || !m_inspection.record.routes.find(site.route))
            continue;
        m_sites.push_back(site);
        if (!site.leaking || site.stack.empty())
            continue;
        if (Finding finding = findingOf(site); filed.insert(finding.id).second)
            m_inspection.state(std::move(finding));
        if (site.drained && std::exchange(m_drainedGeneration, m_inspection.generation()) != m_inspection.generation())
            m_inspection.markDrained();
    }
}

bool ResourceDetector::look(bool collect)
{
    if (collect && !m_inspection.mustStop())
        m_inspection.collect();
    const auto status = m_inspection.whyDown() ? std::nullopt : m_inspection.target.status();
    if (status)
        observeStatus(*status);
    return status.has_value();
}

bool ResourceDetector::awaitOverdue()
{
    const auto settled = [this] { return std::ranges::none_of(m_sites, mayBecomeALeak); };
    return settled() || m_inspection.waitUntil(overduePatience, [&] { return !look(false) || settled(); });
}

// A restart forgets the ledger, so what else is in it is decided first.
void ResourceDetector::betweenFirings()
{
    if (std::exchange(m_victimSeen, false) && m_drainedGeneration != m_inspection.generation()
        && policy().watches(Kind::ResourceLeak))
        m_inspection.triageEarly([this] { decide(); });
}

std::optional<Recipe> ResourceDetector::findInput(const std::string& route)
{
    const int number = m_inspection.record.routes.numberOf(route);
    const InputSource* source = m_inspection.sourceOf(number);
    for (int draw = 0; source && draw < drawsToFindALeak && !m_inspection.mustStop(); ++draw) {
        const Firing firing = m_inspection.fire(source->draw());
        if (holdsSomething(firing, route))
            return m_inputs[number] = firing.recipe;
        if (firing.failed())
            break;
    }
    return std::nullopt;
}

bool ResourceDetector::replay(const LeakSite& site)
{
    const Finding suspect = findingOf(site);
    if (mode() == CampaignMode::Load && !m_inputs.contains(site.route))
        return findInput(suspect.route).has_value();
    // One from a pool at a time, since a collection may then show that two are enough.
    const int64_t wanted = site.scarce ? 1 : std::max<int64_t>(1, site.enough - site.requests);
    for (int64_t count = 0; count < wanted; ++count) {
        if (suspect.recipe.steps.empty() || m_inspection.mustStop()
            || !holdsSomething(m_inspection.fireAfresh(suspect.recipe), suspect.route))
            return false;
    }
    return true;
}

bool ResourceDetector::decide()
{
    const auto isUndecided = [](const LeakSite& site) { return needsReplays(site) || mayBecomeALeak(site); };
    if (!look(false))
        return false;
    if (std::ranges::none_of(m_sites, isUndecided))
        return true;
    m_inspection.record.setActivity("Looking at what requests have not given back");
    std::set<std::pair<int, std::string>> madeOnce;
    for (int round = 0; round < maxRounds; ++round) {
        if (m_inspection.mustStop() || !look(true))
            return false;
        bool replayed = false;
        for (const LeakSite& site : std::vector(m_sites)) {
            const std::pair key(site.route, site.resource + site.site);
            if (!needsReplays(site) || site.drained || madeOnce.contains(key))
                continue;
            // One whose stack was not taken gets it now, as a site of its own.
            if (!replay(site) || site.stack.empty())
                madeOnce.insert(key);
            replayed = true;
        }
        if (!replayed)
            break;
    }
    if (m_inspection.mustStop() || !awaitOverdue() || m_inspection.whyDown())
        return false;
    fileUnplaced();
    return true;
}

void ResourceDetector::fileUnplaced()
{
    for (const LeakSite& site : m_sites) {
        const auto isPlaced = [&](const LeakSite& other) {
            return other.leaking && !other.stack.empty() && other.route == site.route
                && other.resource == site.resource;
        };
        if (!site.leaking || std::ranges::any_of(m_sites, isPlaced))
            continue;
        Finding finding = findingOf(site);
        finding.setFact("Stack", "It was not taken at the time, and no replay lost another.");
        m_inspection.state(std::move(finding));
        if (site.drained && std::exchange(m_drainedGeneration, m_inspection.generation()) != m_inspection.generation())
            m_inspection.markDrained();
    }
}

void ResourceDetector::recoverFromLoad()
{
    for (Finding& finding : m_inspection.ownFindings(Kind::ResourceLeak)) {
        const auto known = m_inputs.find(m_inspection.record.routes.numberOf(finding.route));
        const auto input = known != m_inputs.end() ? known->second
            : m_inspection.isDrained()             ? std::nullopt
                                                   : findInput(finding.route);
        if (input)
            finding.recipe = *input;
        else
            finding.setFact(unknownInputFact, "The request that lost one was not kept; another of its route is shown.");
        book().replace(std::move(finding));
    }
}

void ResourceDetector::confirm()
{
    if (!m_inspection.target.facts().seesBelow() || !policy().watches(Kind::ResourceLeak))
        return;
    m_check = decide()            ? Check::checked()
        : m_inspection.mustStop() ? m_inspection.cutShort("what requests still held could be judged")
                                  : Check::incomplete("the valve did not say what requests still held at the end");
    // The other replays need the pools and the locks.
    const bool lockIsLost =
        std::ranges::any_of(m_sites, [](const LeakSite& site) { return site.leaking && site.resource == "lock"; });
    if ((m_inspection.isDrained() || lockIsLost) && !m_inspection.mustStop())
        m_inspection.restartOutsideBudget();
}

// Finding an input loses one more, so it waits for the checks that need them.
void ResourceDetector::explain()
{
    if (mode() == CampaignMode::Load)
        recoverFromLoad();
}

Check ResourceDetector::conclude(Kind /*kind*/) const
{
    if (m_dropped > 0 && m_check.state == Check::State::Checked)
        return Check::incomplete("the valve's bounded records dropped some of what requests took",
                                 "Send fewer routes at once.");
    return m_check;
}

bool ResourceDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    return holdsSomething(m_inspection.fireAfresh(recipe), finding.route);
}

Result<bool> ResourceDetector::reproduce(Finding& finding)
{
    m_inspection.fireAfresh(finding.recipe);
    if (!decide())
        return cannotTell();
    const auto site = std::ranges::find_if(
        m_sites, [&](const LeakSite& each) { return each.leaking && findingOf(each).id == finding.id; });
    if (site == m_sites.end() && finding.fact(unknownInputFact))
        return cannotTell("the input that leaks is not known; run the load again");
    const int replays = site == m_sites.end() ? 1 : static_cast<int>(site->requests);
    recordScore(finding, site == m_sites.end() ? 0 : replays, replays, site != m_sites.end());
    return site != m_sites.end();
}

} // namespace basquin
