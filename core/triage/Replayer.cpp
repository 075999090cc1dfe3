#include "triage/Replayer.h"

#include "common/Baton.h"
#include "triage/RequestOracle.h"
#include "triage/StatusOracle.h"

#include <algorithm>

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr int leakReplays = 12;
// A helper thread may take this long to end without being called a leak.
constexpr int64_t helperLifeMs = 8000;

void recordScore(Finding& finding, int reproduced, int replays, bool enough)
{
    finding.reproduced = reproduced;
    finding.replays = replays;
    if (finding.proof != Finding::Proof::Evidence)
        finding.proof = enough ? Finding::Proof::Reproduced : Finding::Proof::NotReproduced;
}

// False when it had to stop before there was a verdict.
bool score(const Replayer& replayer, Finding& finding, const Recipe& recipe)
{
    // One replay over budget may be another stall, or warm-up.
    const bool slow = finding.unit == Finding::Unit::Milliseconds && finding.worst > 1000;
    const int wanted = finding.kind == Kind::Hang ? 1 : slow ? 3 : 5;
    const int needed = finding.kind == Kind::Latency || finding.kind == Kind::Heap ? 2 : 1;
    int reproduced = 0;
    int replays = 0;
    while (replays < wanted && !replayer.mustStop()) {
        const bool shown = replayer.show(finding, recipe).has_value();
        if (!shown && replayer.mustStop())
            break; // it was cut short, which says nothing
        reproduced += shown ? 1 : 0;
        ++replays;
    }
    if (reproduced < needed && replays < wanted)
        return false;
    recordScore(finding, reproduced, replays, reproduced >= needed);
    return true;
}

const LeakSite* siteOf(const Replayer& replayer, const TargetStatus& status, const Finding& finding)
{
    const LeakSite* largest = nullptr;
    for (const LeakSite& leak : status.leaks) {
        const auto* route = replayer.prober.routes().find(leak.route);
        if (route && leakFinding(leak, route->text, 0).id == finding.id && (!largest || leak.open > largest->open))
            largest = &leak;
    }
    return largest;
}

} // namespace

bool leavesSomething(const Firing& firing, const Finding& finding)
{
    return std::any_of(firing.exchanges.begin(), firing.exchanges.end(), [&](const Exchange& exchange) {
        return exchange.step->route == finding.route && exchange.cost
            && (finding.kind == Kind::ThreadLeak ? exchange.cost->threads : exchange.cost->executors)
                + exchange.cost->tasks
            > 0;
    });
}

std::optional<Finding> Replayer::show(const Finding& finding, const Recipe& recipe, std::string_view option) const
{
    const Firing firing = prober.fireAfresh(recipe, option);
    for (const Exchange& exchange : firing.exchanges) {
        for (Finding& seen : judgeExchange(exchange, recipe, policy)) {
            // A cause is only known with a valve, and a hot exception may have lost its stack.
            const bool sameCause = seen.cause == finding.cause || seen.stack.empty() || finding.stack.empty();
            if (seen.kind == finding.kind && seen.route == finding.route && sameCause) {
                completeEvidence(seen, exchange.response, prober.secrets());
                return std::move(seen);
            }
        }
    }
    return std::nullopt;
}

bool Replayer::waitUntil(Duration limit, const std::function<bool()>& condition) const
{
    for (const Instant end = Clock::now() + limit; !mustStop(); Baton::sleep(100ms)) {
        if (condition() || Clock::now() >= end)
            return true;
    }
    return false;
}

void confirmByReplay(const Replayer& replayer, Finding& finding, const Recipe* fallback)
{
    if (!score(replayer, finding, finding.recipe))
        return;
    if (Finding other = finding; finding.proof == Finding::Proof::NotReproduced && fallback
        && score(replayer, other, *fallback) && other.proof == Finding::Proof::Reproduced) {
        if (auto shown = replayer.show(finding, *fallback)) { // the worst hit was a fluke, and so were its figures
            shown->count = finding.count;
            recordScore(*shown, other.reproduced, other.replays, true);
            finding = std::move(*shown);
        }
    }
    if (finding.reproduced == 0 || replayer.mustStop() || (finding.kind != Kind::Latency && finding.kind != Kind::Heap))
        return;
    if (const auto profiled =
            replayer.show(finding, finding.recipe, finding.kind == Kind::Heap ? "profile=allocation" : "profile=time"))
        setProfile(finding, profiled->profile, profiled->profileUnit);
}

void confirmLeaks(const Replayer& replayer, std::vector<Finding>& leaks)
{
    std::vector<int> reproduced(leaks.size());
    std::vector<bool> stillGrowing(leaks.size());
    for (size_t i = 0; i < leaks.size(); ++i) {
        for (int replay = 0; replay < leakReplays; ++replay) {
            if (replayer.mustStop())
                return;
            const Firing firing = replayer.prober.fireAfresh(leaks[i].recipe);
            const bool left = leavesSomething(firing, leaks[i]);
            reproduced[i] += left ? 1 : 0;
            stillGrowing[i] = left || (stillGrowing[i] && replay > leakReplays / 2);
            if (firing.failed() || (replay == 2 && reproduced[i] == 0 && leaks[i].count < 3))
                break; // something that was built once
        }
    }

    std::optional<TargetStatus> status;
    const auto settled = [&] {
        status = replayer.prober.valve().status();
        for (size_t i = 0; status && i < leaks.size(); ++i) {
            const LeakSite* site = siteOf(replayer, *status, leaks[i]);
            if (site && stillGrowing[i] && (site->pending || site->oldestMs < helperLifeMs))
                return false;
        }
        return true;
    };
    if (leaks.empty() || !replayer.waitUntil(std::chrono::milliseconds(2 * helperLifeMs), settled) || !status)
        return;
    for (size_t i = 0; i < leaks.size(); ++i) {
        const LeakSite* site = siteOf(replayer, *status, leaks[i]);
        const bool leaking = site && site->leaking && stillGrowing[i];
        if (leaking) {
            const Finding now = leakFinding(*site, leaks[i].route, leaks[i].line);
            std::tie(leaks[i].count, leaks[i].worst, leaks[i].summary) = std::tie(now.count, now.worst, now.summary);
        }
        recordScore(leaks[i], leaking ? reproduced[i] : 0, leakReplays, leaking);
    }
}

void confirmStall(const Replayer& replayer, Finding& finding)
{
    bool seen = replayer.show(finding, finding.recipe).has_value();
    const Instant fired = Clock::now();
    const bool finished = seen || replayer.waitUntil(15s, [&] {
        bool undecided = Clock::now() - fired < 2s;
        for (const Stall& stall : replayer.prober.valve().status().value_or(TargetStatus()).stalls) {
            const bool same = stall.kind == nameOf(finding.kind) && stall.site == finding.cause;
            seen |= same && !stall.pending;
            undecided |= same && stall.pending;
        }
        return seen || !undecided;
    });
    if (finished)
        recordScore(finding, seen ? 1 : 0, 1, seen);
}

const Recipe* findSpinTrigger(const Replayer& replayer, const std::string& site, const std::vector<Recipe>& suspects)
{
    ValveClient& valve = replayer.prober.valve();
    const auto before = valve.threadsRunningIn(site);
    for (const Recipe& suspect : suspects) {
        if (!before || replayer.mustStop())
            break;
        replayer.prober.fireAfresh(suspect);
        Baton::sleep(5ms); // for the pool's thread to wake
        if (valve.threadsRunningIn(site) <= before)
            continue;
        if (replayer.waitUntil(1s, [&] { return valve.threadsRunningIn(site) <= before; })
            && valve.threadsRunningIn(site) > before)
            return &suspect;
    }
    return nullptr;
}

} // namespace basquin
