#include "campaign/LoadRun.h"

#include "triage/GrowthHunt.h"
#include "triage/RequestOracle.h"

namespace basquin {
namespace {

using namespace std::chrono_literals;

constexpr Duration gatherPeriod = 50ms;
constexpr Duration judgePeriod = 500ms;
constexpr Duration silenceBeforeCheck = 1s;
constexpr Duration faultPatience = 2s;

Counts blame(const RouteTally& total, int64_t timeoutsWhileSaturated, bool timeoutsSeenInTarget)
{
    Counts blamed;
    for (const auto& [failure, count] : total.failures) {
        if (failure == Failure::Timeout) {
            blamed[timeoutsSeenInTarget ? "target" : "unknown"] +=
                count - (timeoutsSeenInTarget ? 0 : timeoutsWhileSaturated);
            blamed["driver"] += timeoutsSeenInTarget ? 0 : timeoutsWhileSaturated;
        } else if (failure != Failure::Cancelled) {
            blamed[failure == Failure::DriverLimit                                  ? "driver"
                       : failure == Failure::Unreachable || failure == Failure::Tls ? "network"
                                                                                    : "target"] += count;
        }
    }
    std::erase_if(blamed, [](const auto& entry) { return entry.second <= 0; });
    return blamed;
}

} // namespace

LoadRun::LoadRun(Recorder& recorder, const Targets& targets, const Environment& environment)
    : m_recorder(recorder)
    , m_settings(recorder.settings)
    , m_oracle(m_settings.thresholds, recorder.routes, recorder.book)
{
    const ThreadWatch threads(
        recorder.book, recorder.routes, m_settings.timeout,
        [this](const std::string& requestId, int route) {
            return m_oracle.recipeOf(requestId, route, m_recorder.tally);
        },
        [this](std::string text) { return m_secrets.mask(std::move(text)); });
    for (const auto& target : targets) {
        m_lookouts.emplace_back(*target, threads, [this] { return m_recorder.control.stop.load(); });
        if (std::ranges::count(m_share.servers, target->address().server) == 0) // those behind a balancer share one
            m_share.servers.push_back(target->address().server);
    }
    m_share.environment = environment;
    for (const auto& [name, value] : environment)
        m_secrets.keepForever(value);
}

void LoadRun::prepare()
{
    std::map<std::string, std::vector<const Recipe*>> byEntry;
    for (const Recipe& recipe : m_settings.corpus)
        byEntry[recipe.entry].push_back(&recipe);
    for (auto& [entry, recipes] : byEntry)
        m_corpusByEntry.push_back(std::move(recipes));
    m_share.draw = [this](Random& random) {
        const auto& grammar = m_settings.grammar;
        return grammar ? drawRecipe(*grammar, random.pick(grammar->entries), random)
                       : *random.pick(random.pick(m_corpusByEntry));
    };
    Lookout& first = m_lookouts.front();
    m_share.address = first.target.address();
    m_share.plan = m_settings.plan;
    m_share.routes = m_recorder.routes;
    m_share.seed = m_settings.seed;
    m_share.timeout = m_settings.timeout;
    m_share.maxBodyBytes = m_settings.maxBodyBytes;
    m_share.requests = m_settings.count;
    // Half the cores, since the target often shares the machine.
    m_share.workers =
        std::clamp(m_settings.plan.workers.value_or(static_cast<int>(std::thread::hardware_concurrency()) / 2), 1,
                   m_settings.plan.users());

    m_recorder.notEvaluated(Kind::ColdStart, "only explore tells a first request from the rest");
    if (!first.valve) {
        for (const Kind kind : {Kind::Spin, Kind::Deadlock, Kind::ThreadLeak, Kind::ExecutorLeak, Kind::Retention,
                                Kind::DescriptorLeak, Kind::ClassLeak})
            m_recorder.notEvaluated(kind, first.target.noValveReason());
        return;
    }
    // Collections are forced before the first request and after the last, so that none is in the latencies.
    if (m_settings.policy.watches(Kind::Retention))
        m_growth.collected(first.valve->gauges(ValveClient::Collect::Yes), Clock::now());
}

void LoadRun::run()
{
    prepare();
    m_lastAnswer = m_share.start = Clock::now();
    m_measuredFrom = m_share.start + m_settings.plan.warmUp;
    if (m_settings.duration)
        m_share.end = m_end = m_measuredFrom + *m_settings.duration;
    m_recorder.startClock(m_measuredFrom);
    m_recorder.enter(CampaignState::Running, "Sending load");

    std::vector<std::jthread> workers;
    workers.reserve(static_cast<size_t>(m_share.workers));
    m_share.running = m_share.workers;
    for (int index = 0; index < m_share.workers; ++index) {
        workers.emplace_back([this, index] {
            LoadWorker(m_share, index).run();
            --m_share.running;
        });
    }
    while (m_share.running > 0) {
        std::this_thread::sleep_for(gatherPeriod);
        gather();
        const Instant now = Clock::now();
        followPause(now);
        const bool silent = now - std::max(m_lastAnswer, m_lastCheck) > silenceBeforeCheck;
        for (Lookout& lookout : m_lookouts) {
            // The other replicas' answers would hide one's silence.
            if (now < m_end && (silent || lookout.restarted() || (m_lookouts.size() > 1 && lookout.takeSilence())))
                checkTarget(lookout);
        }
        if (now - m_lastJudged >= judgePeriod) {
            m_lastJudged = now;
            judge(false);
        }
        if (!lead() || m_recorder.mustStop() || m_recorder.control.finishEarly)
            m_share.stop = true;
        m_recorder.publish(now);
    }
    workers.clear();
    gather();
    m_recorder.stopClock(std::min(m_share.finished, m_end));
    conclude();
}

void LoadRun::followPause(Instant now)
{
    const bool paused = m_recorder.control.paused;
    if (m_share.paused.exchange(paused) == paused)
        return;
    if (paused) {
        m_pausedAt = now;
        m_recorder.stopClock(now);
        return m_recorder.enter(CampaignState::Paused, "Paused");
    }
    m_measuredFrom += now - m_pausedAt;
    if (m_settings.duration)
        m_end += now - m_pausedAt;
    m_recorder.startClock(std::max(now, m_measuredFrom));
    m_recorder.enter(CampaignState::Running, "Sending load");
}

void LoadRun::fileUnder(const Lookout* lookout)
{
    m_recorder.book.setReplica(lookout && m_lookouts.size() > 1 ? lookout->target.name() : "");
}

Lookout* LoadRun::lead()
{
    const auto first = std::ranges::find(m_lookouts, false, &Lookout::down);
    return first == m_lookouts.end() ? nullptr : &*first;
}

void LoadRun::gather()
{
    std::vector<Incident> incidents;
    {
        const std::lock_guard lock(m_share.mutex);
        m_recorder.tally.drain(m_share.tally);
        incidents.swap(m_share.incidents);
        m_lastAnswer = std::max(m_lastAnswer, m_share.lastAnswer);
    }
    for (const Incident& incident : incidents)
        handle(incident);
    for (Lookout& lookout : m_lookouts) {
        if (const auto status = lookout.take())
            hear(lookout, *status, false);
    }
}

void LoadRun::handle(const Incident& incident)
{
    using Type = Incident::Type;
    if (incident.type == Type::LoginFailed)
        return m_recorder.fail(incident.text);
    m_oracle.keep(incident);
    if (incident.type == Type::Failed)
        m_recorder.warn("failed", "A request failed: " + incident.text + ".");
    if (incident.type != Type::Timeout || !lead())
        return;
    std::optional<Stall> stall;
    const Lookout* serving = nullptr;
    bool allDenyIt = true;
    for (auto each = m_lookouts.begin(); each != m_lookouts.end() && !stall; ++each) {
        stall = each->valve && !each->down ? each->valve->abandon(incident.requestId) : std::nullopt;
        serving = stall ? &*each : nullptr;
        allDenyIt &= each->down || (each->valve && !stall && !each->valve->lastError().empty());
    }
    m_stuckInTarget += stall ? 1 : 0;
    if (allDenyIt)
        return; // no thread is serving it: it has waited in a queue
    const auto& [route, line] = *m_recorder.routes.find(incident.route);
    Finding finding = timedOut(route, line, incident.age, stall);
    if (finding.kind == Kind::Hang && (serving ? serving : lead())->threads.explains(incident.requestId))
        return;
    finding.proof = Finding::Proof::Evidence;
    finding.recipe = incident.recipe;
    for (auto& fact : finding.facts)
        fact.second = incident.secrets->mask(std::move(fact.second));
    fileUnder(serving);
    m_recorder.book.hit(std::move(finding));
}

void LoadRun::hear(Lookout& lookout, const TargetStatus& status, bool final)
{
    m_recorder.absorb(status, &lookout == lead());
    if (&lookout == &m_lookouts.front())
        m_growth.glanced(status.gauges);
    fileUnder(&lookout);
    lookout.threads.absorb(status, final);
    for (const auto& [id, text] : lookout.threads.inherited())
        m_recorder.warn(id, text);
    lookout.faults = status.faults;
}

void LoadRun::judge(bool final)
{
    const auto idOf = [this](const Fault& fault) {
        const RouteTable::Route* route = m_recorder.routes.find(fault.route);
        return route ? serverError(route->text, route->line, fault.status, fault.exception).id : "";
    };
    std::map<std::pair<std::string, int>, Fault> byCause;
    for (const Lookout& lookout : m_lookouts) {
        for (const Fault& fault : lookout.faults) {
            if (const auto [known, isNew] = byCause.try_emplace({idOf(fault), fault.status}, fault); !isNew)
                known->second.count += fault.count;
        }
    }
    std::vector<Fault> faults;
    for (const auto& [cause, fault] : byCause)
        faults.push_back(fault);
    fileUnder(nullptr);
    m_oracle.judge(m_recorder.tally, m_lookouts.front().valve ? std::optional(faults) : std::nullopt, final);
    for (const Lookout& lookout : m_lookouts) {
        fileUnder(&lookout);
        for (const Fault& fault : lookout.faults)
            m_recorder.book.noteReplica(idOf(fault));
    }
}

void LoadRun::checkTarget(Lookout& lookout)
{
    if (lookout.down) // or it would keep putting off the check of the others
        return;
    const auto why = lookout.restarted() ? "it was restarted" : lookout.target.whyDown();
    m_lastCheck = Clock::now();
    if (!why)
        return;
    lookout.down = true;
    m_recorder.lose(lookout.target);
    gather(); // the lookout may have seen the cause meanwhile
    Finding finding = makeFinding(Kind::TargetDown, std::string(unknownRoute), 0);
    finding.proof = Finding::Proof::Evidence;
    finding.summary = "The target went down under load: " + *why + ".";
    std::vector<std::string> requests;
    for (const Incident& incident : m_oracle.incidents()) {
        if (incident.type != Incident::Type::Refused && incident.type != Incident::Type::ServerError
            && requests.size() < 20)
            requests.push_back(elided(joined(describe(incident.recipe), " → "), 300));
    }
    finding.setFact("Last requests", joined(requests, "\n"));
    fileUnder(&lookout);
    m_recorder.book.hit(std::move(finding));
    if (!lead() && !m_settings.policy.watches(Kind::TargetDown))
        m_recorder.fail("the target went down: " + *why);
}

void LoadRun::describeDriver()
{
    const RouteTally total = m_recorder.tally.total();
    LoadSummary& load = m_recorder.summary.load.emplace();
    load.concurrency = m_settings.plan.users();
    load.workers = m_share.workers;
    load.rate = m_settings.plan.rate;
    load.late = m_share.late;
    load.unsent = m_share.unsent;
    load.driverCpuSeconds = m_share.cpuSeconds;
    load.driverSaturated = m_share.saturated;
    load.failuresBlamedOn = blame(total, m_share.timeoutsWhileSaturated, m_stuckInTarget > 0);
    if (load.rate)
        load.rateHeld = (load.late + load.unsent) * 100 <= total.requests;
    if (load.rateHeld == false)
        m_recorder.warn("rate",
                        "The rate was not held: " + counted(load.late, "request") + " went out late, and "
                            + withThousands(load.unsent) + " never did. Latencies count from when each was due.");
    if (load.driverSaturated)
        m_recorder.warn(
            "saturated",
            "A driver thread used all of its core, so some latency may be the driver's. Try more --workers.");
    if (total.failures.contains(Failure::Cancelled))
        m_recorder.warn("unfinished",
                        counted(total.failures.at(Failure::Cancelled), "request")
                            + " had no answer yet when the run ended.");
}

// A thread that has only just got stuck needs a moment to show it.
void LoadRun::settle(Lookout& lookout, Instant until)
{
    for (; lookout.valve && !lookout.down; std::this_thread::sleep_for(250ms)) {
        const auto status = lookout.valve->status();
        if (!status)
            break;
        hear(lookout, *status, false);
        const bool leakPending = std::any_of(status->leaks.begin(), status->leaks.end(), [](const LeakSite& leak) {
            return leak.pending && !leak.leaking && leak.ended == 0 && leak.open >= 3;
        });
        if ((!lookout.threads.undecided() && !leakPending) || Clock::now() >= until || m_recorder.mustStop()) {
            hear(lookout, *status, true);
            break;
        }
    }
    if (lookout.threads.undecided())
        m_recorder.notEvaluated(Kind::Spin, "a thread was still busy at the end, not yet for long enough to tell");
    fileUnder(&lookout);
    for (const auto& [id, finding] : lookout.threads.unattributed())
        m_recorder.book.state(finding);
}

// Tomcat sends an error page before the valve gets to count it, so the last few may be missing from its tally.
void LoadRun::awaitFaults()
{
    for (const Instant until = Clock::now() + faultPatience;; std::this_thread::sleep_for(gatherPeriod)) {
        std::vector<Fault> faults;
        bool current = true;
        for (Lookout& lookout : m_lookouts) {
            const auto status = lookout.valve && !lookout.down ? lookout.valve->status() : std::nullopt;
            if (status)
                lookout.faults = status->faults;
            current &= status.has_value();
            faults.insert(faults.end(), lookout.faults.begin(), lookout.faults.end());
        }
        if (!current)
            return m_oracle.noteStaleFaults();
        if (accountsForErrors(faults, m_recorder.tally) || Clock::now() >= until)
            return;
    }
}

void LoadRun::conclude()
{
    describeDriver();
    m_recorder.enter(CampaignState::Triage, "Looking at the target's threads");
    const Instant deadline = Clock::now() + m_settings.triage;
    const RouteTally total = m_recorder.tally.total();
    for (Lookout& lookout : m_lookouts) {
        if (!total.failures.empty() || lookout.restarted() || (m_lookouts.size() > 1 && lookout.takeSilence()))
            checkTarget(lookout);
        settle(lookout, std::min(deadline, Clock::now() + m_settings.timeout));
    }
    for (Finding& finding : m_recorder.book.gravestFirst()) {
        finding.proof = Finding::Proof::Evidence; // what happens under load cannot be replayed one request at a time
        m_recorder.book.replace(finding);
    }
    if (total.serverErrors() > 0)
        awaitFaults();
    judge(true);
    if (m_lookouts.front().valve && m_settings.policy.watches(Kind::Retention))
        huntRetention(deadline);

    // A known finding fails no run, so it excuses only what its kind can cause.
    Policy unexplained = m_settings.policy;
    bool explained = false;
    for (const auto& [id, finding] : m_recorder.book.all()) {
        explained |= finding.failsRun() || (finding.known && canCostResponses(finding.kind));
        if (finding.known && finding.kind == Kind::ServerError)
            unexplained.modes[Kind::ServerError] = Policy::Mode::Off;
    }
    const double errorShare = errorShareOf(total, unexplained);
    if (errorShare > m_settings.thresholds.errorShare && !explained)
        m_recorder.fail(amountText(errorShare, Finding::Unit::Share)
                        + " of the requests got no whole response, and no finding says why");
}

void LoadRun::huntRetention(Instant deadline)
{
    const auto& all = m_recorder.book.all();
    Lookout& first = m_lookouts.front();
    fileUnder(&first);
    const bool stuck =
        first.down || std::ranges::any_of(all, [](const auto& each) { return isDangerous(each.second.kind); });
    Prober prober({m_share.environment, m_settings.timeout, m_settings.maxBodyBytes}, m_recorder.routes,
                  [this] { return m_recorder.mustStop(); });
    prober.connect(first.target.address());
    if (!stuck && !m_recorder.mustStop())
        m_growth.collected(prober.collect(), Clock::now());
    const auto& readings = m_growth.readings();
    bool complete = readings.size() == 2 && readings.front().retainedBytes && readings.back().retainedBytes;
    if (complete)
        m_recorder.summary.memory = MemorySummary{*readings.front().retainedBytes, *readings.back().retainedBytes,
                                                  readings.back().sessions, readings.back().sessionBytes};

    // Warm-up grows the heap too, so growth only says that the entries are worth replaying.
    const Replayer replayer{prober, m_settings.policy, [&] {
                                m_recorder.publish(Clock::now());
                                return m_recorder.mustStop() || Clock::now() >= deadline;
                            }};
    Random random(m_settings.seed);
    const auto& grammar = m_settings.grammar;
    for (size_t entry = 0;
         complete && m_growth.suspicious() && entry < (grammar ? grammar->entries.size() : m_corpusByEntry.size());
         ++entry) {
        m_recorder.enter(CampaignState::Triage, "Looking for what made the heap grow");
        complete = GrowthHunt(replayer).investigate(m_recorder.book, [&] {
            return grammar ? drawRecipe(*grammar, grammar->entries[entry], random)
                           : *random.pick(m_corpusByEntry[entry]);
        });
    }
    for (const Kind kind : growthKinds) {
        if (!complete)
            m_recorder.notEvaluated(kind,
                                    stuck ? "the target's threads are in trouble, which skews the gauges"
                                          : "triage ended before the routes had been replayed");
    }
}

} // namespace basquin
