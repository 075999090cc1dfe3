#include "detect/LeakDetector.h"

#include <algorithm>

namespace basquin {
namespace {

constexpr int leakReplays = 12;
// Replays must not be what exhausts the target's threads. Three are needed for a pile.
constexpr int64_t maxThreadsFromReplays = 256;
constexpr int requestsForAPile = 3;
// A helper thread may take this long to end without being called a leak.
constexpr int64_t helperLifeMs = 8000;

Finding leakFinding(const LeakSite& leak, const std::string& route, int line)
{
    const Kind kind = kindNamed(leak.kind).value_or(Kind::ThreadLeak);
    Finding finding = makeFinding(kind, route, line, leak.site);
    finding.count = leak.overdue;
    finding.worst = static_cast<double>(leak.overdue);
    finding.stack = leak.stack;
    finding.summary = withThousands(leak.overdue) + " of the " + withThousands(leak.created)
        + (kind == Kind::ThreadLeak ? " threads that it started are still alive long after their requests."
                                    : " executors or Timers that it created were never shut down.");
    finding.setFact(kind == Kind::ThreadLeak ? "Thread" : "Executor", leak.name);
    return finding;
}

// The threads, executors and tasks that the firing left on the leak's route.
int64_t leftBy(const Firing& firing, const Finding& leak)
{
    int64_t left = 0;
    for (const Exchange& exchange : firing.exchanges) {
        if (exchange.step->route == leak.route && exchange.cost)
            left += (leak.kind == Kind::ThreadLeak ? exchange.cost->threads : exchange.cost->executors)
                + exchange.cost->tasks;
    }
    return left;
}

} // namespace

void LeakDetector::observeStatus(const TargetStatus& status)
{
    m_dropped = std::max(m_dropped, status.dropped);
    m_suspects.clear();
    m_youngPiles.clear();
    std::set<std::string> filed;
    for (const LeakSite& leak : status.leaks) {
        const auto* route = m_inspection.record.routes.find(leak.route);
        // Threads that spin or are deadlocked pile up too, but that is not their fault.
        const bool stalled = std::ranges::any_of(status.stalls, [&](const Stall& stall) {
            return stall.route == leak.route && stall.active && !stall.inRequest;
        });
        if (!route || leak.kind == nameOf(Kind::ResourceLeak) || (stalled && leak.kind == nameOf(Kind::ThreadLeak)))
            continue;
        Finding finding = leakFinding(leak, route->text, route->line);
        finding.recipe = m_inspection.recipeOf(leak.requestId, leak.route);
        if (mode() != CampaignMode::Explore && leak.leaking) // the run's own requests were its replays
            finding.proof = Finding::Proof::Evidence;
        if (leak.leaking && filed.insert(finding.id).second)
            m_inspection.state(finding);
        if (leak.pending && !leak.leaking && leak.ended == 0 && leak.open >= requestsForAPile)
            m_youngPiles.insert(finding.kind);
        if (leak.leaking || leak.ended == 0)
            m_suspects.try_emplace(finding.id, finding);
    }
}

bool LeakDetector::awaitPiles()
{
    bool heard = false;
    const auto settled = [&] {
        const auto status = m_inspection.whyDown() ? std::nullopt : m_inspection.target.status();
        if ((heard = status.has_value()))
            observeStatus(*status);
        return !heard || m_youngPiles.empty();
    };
    if (!settled() && mode() == CampaignMode::Load) // explore knows each suspect's input, and replays it instead
        m_inspection.waitUntil(std::chrono::milliseconds(helperLifeMs), settled);
    return heard;
}

void LeakDetector::confirm()
{
    if (!m_inspection.target.facts().handshake
        || (!policy().watches(Kind::ThreadLeak) && !policy().watches(Kind::ExecutorLeak)))
        return;
    const bool heard = awaitPiles();
    for (const Kind kind : kinds()) {
        m_checks[kind] = heard       ? Check::checked()
            : m_inspection.whyDown() ? m_inspection.cutShort("its threads had settled")
                                     : Check::incomplete("the valve did not say how the threads stood at the end");
    }
    if (!m_inspection.canFire()) {
        for (const Kind kind : m_youngPiles)
            m_checks[kind] =
                Check::incomplete("something was still alive at the end, too young to judge", "Run for longer.");
        return;
    }

    std::vector<Finding> leaks;
    for (const auto& [id, suspect] : m_suspects) {
        if (policy().watches(suspect.kind) && !book().all().contains(id) && !suspect.recipe.steps.empty())
            leaks.push_back(suspect);
    }
    for (const Kind kind : mode() == CampaignMode::Explore ? kinds() : std::vector<Kind>())
        std::ranges::copy_if(m_inspection.ownFindings(kind), std::back_inserter(leaks),
                             [](const Finding& each) { return !each.recipe.steps.empty(); });
    if (leaks.empty())
        return;
    m_inspection.record.setActivity("Replaying what left threads or executors behind");
    replay(leaks);
    for (const Finding& leak : leaks) {
        if (book().all().contains(leak.id) && leak.replays > 0)
            book().replace(leak);
        else if (leak.proof == Finding::Proof::Reproduced)
            m_inspection.state(leak);
        else if (leak.replays == 0 && !book().all().contains(leak.id))
            m_checks[leak.kind] = m_inspection.cutShort("what " + leak.route + " left alive could be judged");
    }
}

Check LeakDetector::conclude(Kind kind) const
{
    if (m_dropped > 0)
        return Check::incomplete("the valve's bounded records dropped " + counted(m_dropped, "thread or executor"),
                                 "Send fewer routes at once.");
    return checkOf(m_checks, kind);
}

const LeakSite* LeakDetector::siteOf(const TargetStatus& status, const Finding& finding) const
{
    const LeakSite* largest = nullptr;
    for (const LeakSite& leak : status.leaks) {
        const auto* route = m_inspection.record.routes.find(leak.route);
        if (route && leak.kind == nameOf(finding.kind) && leakFinding(leak, route->text, 0).id == finding.id
            && (!largest || leak.open > largest->open))
            largest = &leak;
    }
    return largest;
}

void LeakDetector::replay(std::vector<Finding>& leaks)
{
    struct Trial {
        int replays = 0;
        int reproduced = 0;
        bool stillGrowing = false;
    };
    std::vector<Trial> trials(leaks.size());
    for (size_t i = 0; i < leaks.size(); ++i) {
        Trial& trial = trials[i];
        for (int64_t total = 0;
             trial.replays < leakReplays && (total < maxThreadsFromReplays || trial.replays < requestsForAPile);) {
            if (m_inspection.mustStop())
                return;
            const Firing firing = m_inspection.fireAfresh(leaks[i].recipe);
            const int64_t left = leftBy(firing, leaks[i]);
            total += left;
            trial.reproduced += left > 0 ? 1 : 0;
            trial.stillGrowing = left > 0 || (trial.stillGrowing && trial.replays > leakReplays / 2);
            if (++trial.replays == requestsForAPile && trial.reproduced == 0 && leaks[i].count < requestsForAPile)
                break; // something that was built once
            if (firing.failed())
                break;
        }
    }

    std::optional<TargetStatus> status;
    const auto settled = [&] {
        status = m_inspection.target.status();
        for (size_t i = 0; status && i < leaks.size(); ++i) {
            const LeakSite* site = siteOf(*status, leaks[i]);
            if (site && trials[i].stillGrowing && (site->pending || site->oldestMs < helperLifeMs))
                return false;
        }
        return true;
    };
    if (!m_inspection.waitUntil(std::chrono::milliseconds(2 * helperLifeMs), settled) || !status)
        return;
    for (size_t i = 0; i < leaks.size(); ++i) {
        const LeakSite* site = siteOf(*status, leaks[i]);
        const bool leaking = site && site->leaking && trials[i].stillGrowing;
        if (leaking) {
            const Finding now = leakFinding(*site, leaks[i].route, leaks[i].line);
            std::tie(leaks[i].count, leaks[i].worst, leaks[i].summary) = std::tie(now.count, now.worst, now.summary);
        }
        recordScore(leaks[i], leaking ? trials[i].reproduced : 0, trials[i].replays, leaking);
    }
}

bool LeakDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    return leftBy(m_inspection.fireAfresh(recipe), finding) > 0;
}

Result<bool> LeakDetector::reproduce(Finding& finding)
{
    std::vector<Finding> leaks{finding};
    replay(leaks);
    finding = leaks.front();
    return finding.replays == 0 ? Result<bool>(cannotTell()) : finding.proof == Finding::Proof::Reproduced;
}

} // namespace basquin
