#include "detect/CostDetector.h"

#include <algorithm>
#include <utility>

namespace basquin {
namespace {

constexpr int coldFactor = 10;
constexpr int maxRefirings = 3;
constexpr size_t maxHeld = 256;

Finding overBudget(Kind kind, const Step& step, std::string_view verb, double value, double budget)
{
    Finding finding = makeFinding(kind, step.route, step.line);
    finding.worst = value;
    finding.budget = budget;
    finding.summary = "It " + std::string(verb) + " " + amountText(value, finding.unit) + ", against a budget of "
        + amountText(budget, finding.unit) + ".";
    return finding;
}

// It then also waited for the JVM's own starved threads, as at a safepoint, which its count leaves out.
bool wasMostlyStarved(const Measurement& cost)
{
    return 2 * static_cast<double>(cost.starvedMs) > cost.latencyMs();
}

Check tooStarvedToTime()
{
    return Check::incomplete("other processes took the CPU while a route was slow", "Run it on a quiet machine.");
}

Check noAllocationCounter()
{
    return Check::incomplete("requests run on virtual threads, which have no allocation counter",
                             "Test with useVirtualThreads=\"false\" on Tomcat's connector.");
}

} // namespace

CostDetector::CostDetector(Inspection& inspection)
    : ExchangeDetector(inspection,
                       inspection.settings.mode == CampaignMode::Load
                           ? std::vector{Kind::Heap, Kind::ColdStart}
                           : std::vector{Kind::Latency, Kind::Heap, Kind::ColdStart})
{
}

std::optional<Check> CostDetector::lacks(Kind kind) const
{
    const TargetFacts& facts = m_inspection.target.facts();
    if (mode() == CampaignMode::Load)
        return Check::off("single requests are not measured under load", "An explore campaign checks this.");
    if (!facts.handshake)
        return Check::incomplete("it is measured inside the JVM, and " + facts.noValveReason);
    if (kind == Kind::Heap && (!facts.handshake->allocation || m_allocationMissing))
        return noAllocationCounter();
    if (kind == Kind::ColdStart && facts.handshake->attachedLate)
        return Check::incomplete("the valve was attached to a running JVM",
                                 "Start its JVM with -javaagent:basquin-agent.jar.");
    return std::nullopt;
}

std::vector<Finding> CostDetector::breachesOf(const Measurement& cost, const Step& step) const
{
    std::vector<Finding> findings;
    if (cost.ownLatencyMs() > policy().latencyBudgetMs() && !wasMostlyStarved(cost)
        && policy().watches(Kind::Latency)) {
        Finding& slow = findings.emplace_back(
            overBudget(Kind::Latency, step, "took", cost.latencyMs(), policy().latencyBudgetMs()));
        setProfile(slow, cost.samples, Unit::Milliseconds);
        if (cost.cpuNs() && !cost.async)
            slow.setFact("CPU time", millisecondsText(static_cast<double>(*cost.cpuNs()) / 1e6));
        for (const Metric metric : {Metric::SqlTime, Metric::CallTime, Metric::WaitTime}) {
            if (const auto ms = cost.amount(indexOf(metric)); ms > cost.latencyMs() / 20)
                slow.setFact(std::string(metricTable.at(indexOf(metric)).title), millisecondsText(*ms));
        }
        if (cost.starvedMs > 0)
            slow.setFact("Waited for other processes", millisecondsText(static_cast<double>(cost.starvedMs)));
        if (cost.gcMs > 0)
            slow.setFact("Paused for collections", millisecondsText(static_cast<double>(cost.gcMs)));
    }
    const double budgetBytes = policy().heapBudgetKb() * 1024;
    if (const auto bytes = cost.amount(indexOf(Metric::Allocation));
        bytes > budgetBytes && policy().watches(Kind::Heap))
        setProfile(findings.emplace_back(overBudget(Kind::Heap, step, "allocated", *bytes, budgetBytes)), cost.sites,
                   Unit::Bytes);
    return findings;
}

bool CostDetector::isInDoubt(const Measurement& cost) const
{
    return policy().watches(Kind::Latency) && cost.ownLatencyMs() > policy().latencyBudgetMs()
        && wasMostlyStarved(cost);
}

std::vector<Finding> CostDetector::judge(const Exchange& exchange) const
{
    m_judgedInDoubt |= exchange.cost && isInDoubt(*exchange.cost);
    return exchange.cost ? breachesOf(*exchange.cost, *exchange.step) : std::vector<Finding>();
}

bool CostDetector::couldBeCold(const Measurement& first) const
{
    return policy().watches(Kind::ColdStart) && !isInDoubt(first) && first.latencyWithoutGcMs() >= policy().coldStartMs;
}

std::optional<Finding> CostDetector::coldStartOf(const Measurement& first, const Measurement& steady,
                                                 const Step& step) const
{
    if (!couldBeCold(first) || first.latencyWithoutGcMs() < coldFactor * steady.latencyMs())
        return std::nullopt;
    Finding cold = makeFinding(Kind::ColdStart, step.route, step.line);
    cold.proof = Finding::Proof::Evidence;
    cold.shownBy = Finding::ShownBy::ItsInput;
    cold.history.emplace(); // no JVM is colder than one that has been sent nothing else
    cold.worst = first.latencyMs();
    cold.summary = "It took " + millisecondsText(first.latencyMs()) + " the first time, and "
        + millisecondsText(steady.latencyMs()) + " after that.";
    cold.setFact("Classes loaded meanwhile", withThousands(first.classes));
    setProfile(cold, first.samples, Unit::Milliseconds);
    return cold;
}

bool CostDetector::mayBeWarmUp(const Exchange& exchange)
{
    const Measurement& cost = *exchange.cost;
    const bool firstVisit = m_seen.insert({m_inspection.generation(), exchange.route, exchange.hop}).second;
    return (firstVisit || cost.newProbes.value_or(0) > 0 || cost.classes > 0) && m_held.size() < maxHeld
        && isWorthRefiring(exchange);
}

bool CostDetector::isWorthRefiring(const Exchange& exchange) const
{
    const auto breaches = judge(exchange);
    const auto isNews = [this](const Finding& breach) {
        const auto known = book().all().find(breach.id);
        return known == book().all().end() || breach.worst > known->second.worst;
    };
    return breaches.empty() ? couldBeCold(*exchange.cost) : std::ranges::any_of(breaches, isNews);
}

void CostDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost)
            continue;
        m_allocationMissing |= !exchange.cost->bytes();
        if (exchange.cost->async && policy().watches(Kind::Heap) && !m_inspection.target.facts().seesBelow())
            m_inspection.record.warn(
                "async", "Some requests are asynchronous. What they allocate on other threads is not counted.");
        if (exchange.cost->latencyMs() > policy().latencyBudgetMs() && exchange.cost->starvedMs > 0)
            m_inspection.record.warn("starved",
                                     "Other processes starved the target of CPU. The time that a request waited for "
                                     "a core was not held against it, but the latencies shown include it.");
        if (exchange.repeats) {
            takeRepeats(exchange, firing.recipe);
        } else if (m_inspection.canFire() && exchange.cost->drainedBy.empty()
                   && (mayBeWarmUp(exchange) || (isInDoubt(*exchange.cost) && m_held.size() < maxHeld))) {
            std::string& body =
                m_held.emplace_back(Held{firing.recipe, exchange, m_inspection.generation()}).exchange.response.body;
            body = std::string(leading(body, 1 << 15)); // enough for its excerpt
        } else {
            if (isInDoubt(*exchange.cost))
                m_undecided.try_emplace(Kind::Latency, tooStarvedToTime());
            for (Finding& finding : judge(exchange))
                file(std::move(finding), exchange, firing.recipe);
        }
    }
}

void CostDetector::takeRepeats(const Exchange& exchange, const Recipe& recipe)
{
    const auto& [steady, count, overBudget] = *exchange.repeats;
    const bool fluke = overBudget < 2;
    if (isInDoubt(steady))
        m_undecided.try_emplace(Kind::Latency, tooStarvedToTime());
    m_inspection.record.summary.warmUpBreaches += fluke && !judge(exchange).empty() ? 1 : 0;
    for (Finding& finding : fluke ? std::vector<Finding>() : breachesOf(steady, *exchange.step)) {
        recordScore(finding, overBudget, count, true);
        file(std::move(finding), exchange, recipe);
    }
    if (auto cold = coldStartOf(*exchange.cost, steady, *exchange.step))
        file(std::move(*cold), exchange, recipe);
}

std::optional<Measurement> CostDetector::steadyCostOf(const Held& held)
{
    const Measurement& first = *held.exchange.cost;
    std::optional<Measurement> steady;
    if (held.generation != m_inspection.generation() && !m_inspection.mustStop()) // the new JVM is cold too
        m_inspection.fireAfresh(held.recipe);
    for (int attempt = 0; attempt < maxRefirings && !m_inspection.mustStop(); ++attempt) {
        const Firing firing = m_inspection.fireAfresh(held.recipe);
        const auto same = std::ranges::find_if(firing.exchanges, [&](const Exchange& exchange) {
            return exchange.step == held.exchange.step && exchange.hop == held.exchange.hop && exchange.cost;
        });
        if (same == firing.exchanges.end())
            break;
        const auto leastBytes = steady ? std::min(steady->bytes(), same->cost->bytes()) : same->cost->bytes();
        if (!steady || same->cost->ns < steady->ns)
            steady = same->cost;
        steady->figures[indexOf(Metric::Allocation)] = leastBytes;

        const bool asSlowAsBefore = steady->ns > first.ns * 3 / 4 && steady->latencyMs() > 100;
        if (asSlowAsBefore
            || (breachesOf(*steady, *held.exchange.step).empty() && !isInDoubt(*steady)
                && (!couldBeCold(first) || first.ns >= coldFactor * steady->ns)))
            break;
    }
    return steady;
}

void CostDetector::settle(const Held& held)
{
    const Measurement& first = *held.exchange.cost;
    const Step& step = *held.exchange.step;
    if (!isInDoubt(first) && !isWorthRefiring(held.exchange)) { // a worse one has been filed while it waited
        for (Finding& breach : judge(held.exchange))
            file(std::move(breach), held.exchange, held.recipe);
        return;
    }
    const auto steady = steadyCostOf(held);
    const bool untried = !steady && m_inspection.mustStop();
    const Check undecided = m_inspection.cutShort("a costly first request could be tried again");
    if (isInDoubt(steady.value_or(first)))
        m_undecided.try_emplace(Kind::Latency, tooStarvedToTime());
    auto breaches = breachesOf(steady.value_or(first), step);
    m_inspection.record.summary.warmUpBreaches += breaches.size() < breachesOf(first, step).size() ? 1 : 0;
    for (Finding& breach : breaches) {
        // A default budget is not held against what may have been warm-up.
        if (untried && !(breach.kind == Kind::Latency ? policy().latencyMs : policy().heapKb))
            m_undecided.try_emplace(breach.kind, undecided);
        else
            file(std::move(breach), held.exchange, held.recipe);
    }
    if (untried && couldBeCold(first))
        m_undecided.try_emplace(Kind::ColdStart, undecided);
    else if (auto cold = steady ? coldStartOf(first, *steady, step) : std::nullopt)
        file(std::move(*cold), held.exchange, held.recipe);
}

void CostDetector::settleAll()
{
    for (const Held& held : std::exchange(m_held, {}))
        settle(held);
}

void CostDetector::betweenFirings()
{
    if (policy().isHard(Kind::Latency) || policy().isHard(Kind::Heap)) {
        settleAll();
        return;
    }
    // Past half, they are settled whatever it costs, so that there is always room for a first request.
    const size_t surplus =
        m_inspection.settings.mayReplayEarly ? std::max(m_held.size(), maxHeld / 2) - maxHeld / 2 : 0;
    for (size_t due = std::max<size_t>(surplus, !m_held.empty() && m_inspection.hasTimeForEarlyReplay() ? 1 : 0);
         due > 0; --due) {
        settle(m_held.front());
        m_held.erase(m_held.begin());
    }
}

void CostDetector::confirm()
{
    settleAll();
    m_judgedInDoubt = false;
    replayAll(Kind::Latency);
    const auto slow = m_inspection.ownFindings(Kind::Latency);
    if (m_judgedInDoubt && std::ranges::count(slow, Finding::Proof::NotReproduced, &Finding::proof) > 0)
        m_undecided.try_emplace(Kind::Latency, tooStarvedToTime());
    replayAll(Kind::Heap);
}

Check CostDetector::conclude(Kind kind) const
{
    if (!m_held.empty())
        return {};
    return m_undecided.contains(kind) ? m_undecided.at(kind) : ExchangeDetector::conclude(kind);
}

// One replay over budget may be another stall, or warm-up.
std::pair<int, int> CostDetector::replaysFor(const Finding& finding) const
{
    return {finding.kind == Kind::Latency && finding.worst > 1000 ? 3 : 5, 2};
}

void CostDetector::addEvidence(Finding& finding)
{
    if (const auto profiled =
            show(finding, finding.recipe, finding.kind == Kind::Heap ? "profile=allocation" : "profile=time")) {
        setProfile(finding, profiled->profile, profiled->profileUnit);
        finding.timeline = profiled->timeline;
    }
}

// One slow firing may be a stall.
bool CostDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    return show(finding, recipe) && (finding.kind != Kind::Latency || show(finding, recipe));
}

Result<bool> CostDetector::reproduce(Finding& finding)
{
    if (finding.kind == Kind::ColdStart && !m_inspection.target.facts().launched)
        return cannotTell("a cold start only shows on a fresh JVM; replay it with --war");
    const Firing first = m_inspection.fireAfresh(finding.recipe); // for the others, warm-up is not the fault
    if (finding.kind != Kind::ColdStart) {
        m_judgedInDoubt = false;
        auto shown = ExchangeDetector::reproduce(finding);
        const bool starved = finding.kind == Kind::Latency && m_judgedInDoubt && shown && !*shown;
        return starved ? Result<bool>(cannotTell(tooStarvedToTime().reason)) : shown;
    }
    observeFiring(first);
    settleAll();
    const bool seen = book().all().contains(finding.id);
    recordScore(finding, seen ? 1 : 0, 1, seen);
    return seen;
}

} // namespace basquin
