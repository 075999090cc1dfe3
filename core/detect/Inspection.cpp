#include "detect/Inspection.h"

#include "common/Files.h"

#include <algorithm>

namespace basquin {

Inspection::Inspection(CampaignRecord& campaignRecord, Target& inspected, std::vector<InputSource> sources)
    : record(campaignRecord)
    , settings(campaignRecord.settings)
    , target(inspected)
    , inputs(std::move(sources))
    , m_prober(inspected, settings.environment, record.routes, record.secrets)
{
    m_journals.emplace_back(randomWord(8));
}

Waiting Inspection::waiting() const
{
    return {[this] { return record.stop || (m_deadline && target.now() >= *m_deadline); },
            [this] { record.showProgress(false); }};
}

Firing Inspection::fire(Recipe recipe, std::string_view option)
{
    Firing firing = m_prober.fire(std::move(recipe), option, waiting());
    remember(firing);
    record.showProgress(false);
    return firing;
}

Firing Inspection::fireAfresh(Recipe recipe, std::string_view option)
{
    m_prober.forgetSession();
    return fire(std::move(recipe), option);
}

void Inspection::remember(const Firing& firing)
{
    log.add(firing, target.now());
    if (onFired)
        onFired(firing);
    for (const Exchange& exchange : firing.exchanges)
        m_metApplication |= exchange.outcome.served || (exchange.cost && exchange.cost->newProbes > 0);
    if (canFire() && !firing.exchanges.empty())
        m_journals.back().add({firing.recipe, !firing.recipe.login || firing.exchanges.front().inLogin});
}

std::optional<Gauges> Inspection::collect(bool weighsSessions)
{
    m_prober.forgetSession();
    return target.gauges(weighsSessions ? ValveClient::Collect::AndExpireSessions
                                        : ValveClient::Collect::AfterExpiringSessions);
}

bool Inspection::hasTimeForEarlyReplay() const
{
    constexpr double share = 0.06;
    constexpr double freeSeconds = 2;
    const auto& spent = record.summary.secondsSpent;
    const double ofTriage = secondsOf(settings.triage - record.triageLeft); // early hunts
    return settings.mayReplayEarly
        && (!spent || settings.triage == Duration()
            || spent->checking - ofTriage < freeSeconds + share * spent->serving);
}

void Inspection::triageEarly(const std::function<void()>& work)
{
    const Duration quarter = settings.triage / 4;
    if (!settings.mayReplayEarly || record.triageLeft < quarter + std::chrono::seconds(1))
        return;
    const Instant start = target.now();
    const std::string activity = record.activity();
    record.stopwatch.stop(start);
    setDeadline(start + std::min(quarter, record.triageLeft - quarter));
    work();
    setDeadline(std::nullopt);
    const Instant end = target.now();
    record.triageLeft -= end - start;
    record.stopwatch.start(end);
    record.setActivity(activity);
}

Duration Inspection::timeLeft() const
{
    return m_deadline ? *m_deadline - target.now() : Duration::max();
}

bool Inspection::mustStop() const
{
    return m_whyDown || record.mustStop() || timeLeft() <= Duration();
}

bool Inspection::waitUntil(Duration limit, const std::function<bool()>& condition)
{
    for (const Instant end = target.now() + limit; !mustStop(); target.sleep(std::chrono::milliseconds(100))) {
        if (condition() || target.now() >= end)
            return true;
        record.showProgress(false);
    }
    return false;
}

std::optional<Check> Inspection::blindnessBelow() const
{
    const auto& handshake = target.facts().handshake;
    if (!handshake || handshake->below)
        return std::nullopt;
    return Check::incomplete("nothing below the request is seen, as "
                                 + handshake->belowUnavailable.value_or("it has no hooks"),
                             "Start its JVM with -javaagent:basquin-agent.jar, or attach to it.");
}

Check Inspection::cutShort(const std::string& work) const
{
    if (m_whyDown)
        return Check::incomplete("the target went down before " + work, "Fix what takes it down, and run again.");
    if (settings.triage == Duration())
        return Check::off("it needs triage, which is switched off", "Give triage some time.");
    if (record.mustStop())
        return Check::incomplete("the campaign stopped before " + work, "Let it end by itself.");
    return Check::incomplete("triage ended before " + work, "Give triage more time.");
}

void Inspection::locate(Finding& finding) const
{
    if (!record.summary.target.replicas.empty())
        finding.replicas = {target.facts().name};
}

Finding::History Inspection::historySoFar()
{
    return m_journals.back().keep(record.unsavedHistory);
}

void Inspection::keepHistory(Finding& finding)
{
    if (!finding.history && settings.mode == CampaignMode::Explore)
        finding.history = historySoFar();
    else if (!finding.history && settings.mode == CampaignMode::InProcess) // the runner takes its inputs in turn
        finding.history = {"", record.tally.iterations};
}

void Inspection::hit(Finding finding, const FindingBook::Amendment& complete)
{
    locate(finding);
    record.book.hit(std::move(finding), [&](Finding& evidence) {
        keepHistory(evidence);
        if (complete)
            complete(evidence);
    });
}

void Inspection::state(Finding finding)
{
    locate(finding);
    record.book.state(std::move(finding), [this](Finding& first) { keepHistory(first); });
}

std::vector<JournalEntry> Inspection::historyOf(const Finding& finding) const
{
    const auto journal =
        finding.history ? std::ranges::find(m_journals, finding.history->journal, &Journal::name) : m_journals.end();
    return journal == m_journals.end() ? std::vector<JournalEntry>() : journal->entriesOf(*finding.history);
}

bool Inspection::isUp(const std::string& replica) const
{
    return std::ranges::any_of(record.summary.target.replicas,
                               [&](const ReplicaSummary& each) { return each.up && each.name == replica; });
}

bool Inspection::isLead() const
{
    const auto& replicas = record.summary.target.replicas;
    const auto first = std::ranges::find(replicas, true, &ReplicaSummary::up);
    return first == replicas.end() || first->name == target.facts().name;
}

std::vector<Finding> Inspection::ownFindings(std::optional<Kind> kind) const
{
    std::vector<Finding> findings;
    for (const auto& [id, finding] : record.book.all()) {
        const auto witness = std::ranges::find_if(finding.replicas, [this](const auto& name) { return isUp(name); });
        if (finding.kind == kind.value_or(finding.kind)
            && (witness == finding.replicas.end() ? isLead() : *witness == target.facts().name))
            findings.push_back(finding);
    }
    std::ranges::sort(findings, isGraver);
    return findings;
}

bool Inspection::hasShown(const InputSource& source, bool (*matches)(Kind)) const
{
    return std::ranges::any_of(record.book.all(), [&](const auto& each) {
        const Finding& finding = each.second;
        return matches(finding.kind) && (finding.failsRun() || finding.known)
            && (finding.drainedBy.empty() || m_generation == 0)
            && std::ranges::any_of(source.steps, [&](const auto& step) { return step->route == finding.route; });
    });
}

const InputSource* Inspection::sourceOf(int route) const
{
    const auto* named = record.routes.find(route);
    const InputSource* found = nullptr;
    for (const InputSource& source : inputs) {
        const auto isIt = [named](const auto& step) { return named && step->route == named->text; };
        if (isIt(source.steps.back()))
            return &source;
        found = !found && std::ranges::any_of(source.steps, isIt) ? &source : found;
    }
    return found;
}

Recipe Inspection::recipeOf(const std::string& requestId, int route) const
{
    if (const Recipe* logged = log.find(requestId, route))
        return *logged;
    const auto& routes = record.tally.routes;
    return route >= 0 && route < std::ssize(routes) ? routes[static_cast<size_t>(route)].slowest.value_or(Recipe())
                                                    : Recipe();
}

void Inspection::restartOutsideBudget()
{
    const Instant start = target.now();
    restart();
    if (m_deadline)
        *m_deadline += target.now() - start;
}

bool Inspection::restart()
{
    if (!target.facts().launched || record.stop)
        return false;
    const std::string activity = record.activity();
    record.setActivity("Restarting the target");
    if (const auto problem = target.restart()) {
        m_whyDown = problem->message;
        if (!record.stop)
            record.fail("the target could not be restarted: " + problem->message);
        return false;
    }
    m_whyDown.reset();
    m_drained = false;
    m_prober.forgetSession();
    if (m_journals.size() == maxJournals)
        m_journals.pop_front();
    m_journals.emplace_back(randomWord(8));
    log = {};
    ++m_generation;
    record.setActivity(activity);
    return true;
}

} // namespace basquin
