#include "detect/StallDetector.h"

#include <QDateTime>
#include <algorithm>
#include <utility>

namespace basquin {
namespace {

using namespace std::chrono_literals;

// How long after a request a spin that it started is first suspected.
constexpr Duration spinNotice = 1200ms;
// A spin is certain after ten seconds, or later on a busy machine.
constexpr Duration spinPatience = 25s;
constexpr size_t maxHeldUpRequests = 4096;

// Or waits for the request that does. The stack has lost its base, so Jasper may not be in it.
bool compilesAPage(const Stack& stack)
{
    const auto isOfACompiler = [](const std::string& frame) {
        return frame.starts_with("org.apache.jasper.compiler.") || frame.starts_with("org.eclipse.jdt.internal.");
    };
    return std::ranges::any_of(stack, isOfACompiler)
        || (!stack.empty() && stack.front().starts_with("org.apache.jasper.servlet.JspServletWrapper."));
}

Finding stallFinding(const Stall& stall, const std::string& route, int line)
{
    const Kind kind = kindNamed(stall.kind).value_or(Kind::Hang);
    Finding finding = makeFinding(kind, route, line, stall.site);
    finding.stack = stall.stack;
    if (!stall.thread.empty())
        finding.setFact("Thread", stall.thread);
    if (!stall.waitsFor.empty())
        finding.setFact(waitsForFact, stall.waitsFor);
    for (const Stall& other : stall.others)
        finding.setFact("Thread " + other.thread,
                        (other.waitsFor.empty() ? "" : "waits for " + other.waitsFor + "\n") + stackText(other.stack));
    if (!stall.task.empty())
        finding.setFact("Task handed over", stall.task + "\n" + stackText(stall.handedAt));

    if (kind == Kind::Hang) {
        finding.profile = stall.samples;
        finding.profileUnit = Unit::Milliseconds;
        return finding;
    }
    finding.proof = Finding::Proof::Evidence;
    if (kind == Kind::Deadlock) {
        finding.summary =
            std::to_string(stall.others.size() + 1) + " threads each wait for a lock that another of them holds.";
        return finding;
    }
    setProfile(finding, stall.samples, Unit::Count);
    finding.worst = static_cast<double>(stall.lastedMs);
    finding.summary = std::string(stall.inRequest          ? "The request's thread"
                                      : stall.task.empty() ? "A thread"
                                                           : "A pool's thread")
        + (stall.active ? " has been running" : " ran") + " in the same code without a pause for "
        + millisecondsText(*finding.worst) + (stall.inRequest ? "." : ", after the response.");
    finding.setFact("Began",
                    QDateTime::currentDateTimeUtc().addMSecs(-stall.ageMs).toString(Qt::ISODate).toStdString());
    finding.setFact("Share of a core", amountText(stall.coreShare, Unit::Share));
    return finding;
}

} // namespace

std::vector<Finding> StallDetector::judge(const Exchange& exchange) const
{
    if (exchange.response.failure != Failure::Timeout && !exchange.stall)
        return {};
    const Step& step = *exchange.step;
    std::optional<Stall> stall = exchange.stall;
    if (stall && stall->pending) { // it computes, and has not yet done so for long enough to be a spin
        stall->kind = nameOf(Kind::Hang);
        stall->samples.clear();
    }
    Finding finding =
        stall ? stallFinding(*stall, step.route, step.line) : makeFinding(Kind::Hang, step.route, step.line);
    if (finding.kind == Kind::Hang) {
        finding.worst = millisecondsOf(exchange.roundTrip);
        finding.summary = "It had not ended after " + millisecondsText(*finding.worst) + ".";
    }
    return {finding};
}

void StallDetector::observeFiring(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        // Explore's replay tells a first visit from a hang, but load has none.
        if (mode() == CampaignMode::Load && exchange.stall && compilesAPage(exchange.stall->stack)) {
            m_timedOutCompiling = true;
            continue;
        }
        for (Finding& finding : judge(exchange)) {
            if (exchange.stall && exchange.stall->pending && m_inspection.canFire() && policy().watches(Kind::Spin))
                m_computing.insert({exchange.id, {firing.recipe, exchange}});
            else if (finding.kind != Kind::Hang || !m_heldUpRequests.contains(exchange.id))
                file(std::move(finding), exchange, firing.recipe);
        }
    }
}

void StallDetector::settleComputing(const std::vector<Stall>& stalls)
{
    std::erase_if(m_computing, [&](const auto& each) {
        const auto& [recipe, exchange] = each.second;
        const auto stall = std::ranges::find_if(stalls, [&](const Stall& one) {
            return one.requestId == each.first && one.inRequest && one.kind == nameOf(Kind::Spin);
        });
        if (stall == stalls.end())
            file(judge(exchange).front(), exchange, recipe);
        return stall == stalls.end() || !stall->pending;
    });
}

void StallDetector::observeStatus(const TargetStatus& status)
{
    m_suspected.clear();
    std::set<std::string> filed;
    for (const Stall& stall : status.stalls)
        observeStall(stall, filed);
    settleComputing(status.stalls);
}

void StallDetector::observeStall(const Stall& stall, std::set<std::string>& filed)
{
    const auto* route = m_inspection.record.routes.find(stall.route);
    Finding finding = stallFinding(stall, route ? route->text : std::string(unknownRoute), route ? route->line : 0);
    if (!policy().watches(finding.kind))
        return;
    if (stall.inherited) {
        if (!stall.pending)
            m_inspection.record.warn(finding.id,
                                     "A " + stall.kind + " was there before the campaign began, at "
                                         + culpritFrame(stall.stack)
                                         + ". It is no finding of this campaign, but it may slow the target.");
        return;
    }
    // A request that is still computing is only called a spin at its time-out.
    const bool mayYetAnswer = finding.kind == Kind::Spin && stall.inRequest
        && std::chrono::milliseconds(stall.lastedMs) < m_inspection.settings.timeout;
    if (stall.pending || mayYetAnswer) {
        // A busy worker is always a suspect, but a stretch that began after our traffic is not ours to wait for.
        const bool ours = !m_trafficEnded
            || m_inspection.target.now() - std::chrono::milliseconds(stall.ageMs) < *m_trafficEnded + spinNotice;
        if (stall.active && ours && !book().all().contains(finding.id))
            m_suspected.insert(finding.kind);
        return;
    }
    if (!filed.insert(finding.id).second || (!route && m_traced.contains(finding.cause)))
        return;
    if (!stall.inRequest && m_heldUpRequests.size() < maxHeldUpRequests)
        m_heldUpRequests.insert(stall.requestId);
    finding.recipe = m_inspection.recipeOf(stall.requestId, stall.route);
    if (const auto known = book().all().find(finding.id); known != book().all().end() && known->second.replicas.empty())
        finding.count = known->second.count;
    if (route || policy().isHard(finding.kind) || m_explained)
        m_inspection.state(std::move(finding));
    else
        m_unattributed.insert_or_assign(std::string(finding.id), finding);
}

// Only the first few time-outs of a route are looked into. If they all agree, the rest are taken to be the same.
void StallDetector::observeLoad(const LoadFigures& figures)
{
    CampaignRecord& record = m_inspection.record;
    for (int route = 0; figures.final && route < std::ssize(record.tally.routes); ++route) {
        const auto& failures = record.tally.route(route).failures;
        if (!failures.contains(Failure::Timeout))
            continue;
        std::vector<Finding> stuck;
        for (const auto& [id, finding] : book().all()) {
            if (finding.route == record.routes.find(route)->text && std::ranges::count(kinds(), finding.kind) > 0)
                stuck.push_back(finding);
        }
        if (stuck.size() == 1 && stuck.front().kind == Kind::Hang) {
            stuck.front().count = failures.at(Failure::Timeout);
            book().replace(stuck.front());
        }
    }
}

void StallDetector::awaitSuspects()
{
    Target& target = m_inspection.target;
    m_trafficEnded = target.now();
    // Load does not see which requests hand work over.
    const auto handedOff = mode() == CampaignMode::Load ? m_trafficEnded : m_inspection.log.lastHandOff();
    const auto tooSoon = [&] { return m_inspection.canFire() && handedOff && target.now() < *handedOff + spinNotice; };
    bool heard = false;
    const auto settled = [&] {
        const auto status = m_inspection.whyDown() ? std::nullopt : target.status();
        if ((heard = status.has_value()))
            observeStatus(*status);
        return !heard || (m_suspected.empty() && !tooSoon());
    };
    const bool waited = settled() || !m_inspection.canFire()
        || m_inspection.waitUntil(std::max<Duration>(spinPatience, m_inspection.settings.timeout + 2s), settled);
    for (const Kind kind : {Kind::Deadlock, Kind::Spin}) {
        const bool undecided = m_suspected.contains(kind) || (kind == Kind::Spin && tooSoon());
        m_checks[kind] = !heard && !m_inspection.whyDown()
            ? Check::incomplete("the valve did not say how the threads stood at the end")
            : !heard || (undecided && !waited) ? m_inspection.cutShort("its threads had settled")
            : undecided ? Check::incomplete("a thread was still busy at the end, not yet for long enough to tell",
                                            "Run for longer.")
                        : Check::checked();
    }
}

void StallDetector::confirm()
{
    if (m_inspection.target.facts().handshake && (policy().watches(Kind::Spin) || policy().watches(Kind::Deadlock))) {
        m_inspection.record.setActivity("Waiting for threads to settle");
        awaitSuspects();
    }
    settleComputing({});
    replayAll(Kind::Hang);
}

Check StallDetector::conclude(Kind kind) const
{
    if (kind != Kind::Hang)
        return m_unattributed.empty() ? checkOf(m_checks, kind) : Check();
    if (const auto failures = m_inspection.record.tally.total().failures; failures.contains(Failure::Cancelled))
        return Check::incomplete(counted(failures.at(Failure::Cancelled), "request")
                                     + " had no answer yet when the run ended",
                                 "Let it end by itself.");
    if (m_timedOutCompiling)
        return Check::incomplete("a request timed out while Tomcat was compiling its JSP", "Raise --timeout.");
    return ExchangeDetector::conclude(kind);
}

std::optional<Recipe> StallDetector::findTrigger(const std::string& site)
{
    Target& target = m_inspection.target;
    const auto before = target.threadsRunningIn(site);
    const auto isCalm = [&] { return target.threadsRunningIn(site) <= before; };
    for (const InputSource& source : m_inspection.inputs) {
        if (!before || m_inspection.hasShown(source, harmsTarget))
            continue;
        // The input that first ran the spinning code is among those kept.
        std::vector<Recipe> suspects = source.kept ? source.kept() : std::vector<Recipe>();
        suspects.push_back(source.draw());
        for (const Recipe& suspect : suspects) {
            if (m_inspection.mustStop())
                return std::nullopt;
            m_inspection.fireAfresh(suspect);
            target.sleep(5ms); // for the pool's thread to wake
            if (!isCalm() && m_inspection.waitUntil(1s, isCalm) && !isCalm())
                return suspect;
        }
    }
    return std::nullopt;
}

void StallDetector::explain()
{
    m_explained = true;
    for (auto& [id, finding] : std::exchange(m_unattributed, {})) {
        std::optional<Recipe> trigger;
        if (finding.kind == Kind::Spin && mode() == CampaignMode::Explore && !m_inspection.mustStop()) {
            m_inspection.record.setActivity("Looking for the request that starts a spin");
            trigger = findTrigger(finding.cause);
            if (!trigger && !m_inspection.mustStop()
                && m_inspection.restart()) // the pool may have no thread left to lose
                trigger = findTrigger(finding.cause);
        }
        if (trigger) {
            const Finding named =
                makeFinding(Kind::Spin, trigger->steps.back()->route, trigger->steps.back()->line, finding.cause);
            std::tie(finding.id, finding.route, finding.line) = std::tie(named.id, named.route, named.line);
            finding.recipe = *trigger;
            finding.reproduced = finding.replays = 1;
            m_traced.insert(finding.cause);
        }
        m_inspection.state(std::move(finding));
    }
}

bool StallDetector::showsAgain(const Finding& finding, const Recipe& recipe)
{
    if (show(finding, recipe))
        return true;
    if (finding.kind == Kind::Hang)
        return false;
    // It may be on another thread.
    bool seen = false;
    const Instant fired = m_inspection.target.now();
    m_inspection.waitUntil(spinPatience, [&] {
        bool undecided = m_inspection.target.now() - fired < 2s;
        for (const Stall& stall : m_inspection.target.status().value_or(TargetStatus()).stalls) {
            const bool same = stall.kind == nameOf(finding.kind) && stall.site == finding.cause;
            seen |= same && !stall.pending;
            undecided |= same && stall.pending;
        }
        return seen || !undecided;
    });
    return seen;
}

Result<bool> StallDetector::reproduce(Finding& finding)
{
    const bool seen = showsAgain(finding, finding.recipe);
    if (!seen && finding.kind != Kind::Hang && !m_inspection.target.status())
        return cannotTell("the valve did not say how the threads stood");
    recordScore(finding, seen ? 1 : 0, 1, seen);
    return seen;
}

} // namespace basquin
