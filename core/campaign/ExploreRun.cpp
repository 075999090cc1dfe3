#include "campaign/ExploreRun.h"

#include "common/Baton.h"
#include "triage/RequestOracle.h"
#include "http/Tallying.h"

#include <algorithm>

namespace basquin {
namespace {

using namespace std::chrono_literals;

// How long after a request a spin that it started is first suspected.
constexpr Duration spinNotice = 1200ms;

bool watchesGrowth(const Policy& policy)
{
    return std::ranges::any_of(growthKinds, [&](Kind kind) { return policy.watches(kind); });
}

} // namespace

ExploreRun::ExploreRun(Recorder& recorder, ExploreStreams& streams, Target& target, const Environment& environment)
    : m_recorder(recorder)
    , m_settings(recorder.settings)
    , m_streams(streams)
    , m_target(target)
    , m_prober({environment, m_settings.timeout, m_settings.maxBodyBytes}, recorder.routes,
               [this] {
                   pump();
                   return m_recorder.control.stop || (m_triageEnds && triageIsOver());
               })
    , m_search(streams.search)
    , m_replayer{m_prober, m_settings.policy,
                 [this] {
                     pump();
                     return triageIsOver();
                 }}
    , m_throttle(m_search, recorder.routes)
    , m_warmUp(recorder.book, m_replayer)
    , m_threads(
          recorder.book, recorder.routes, m_settings.timeout,
          [this](const std::string& requestId, int route) { return m_log.find(requestId, route); },
          [this](std::string text) { return m_prober.secrets().mask(std::move(text)); })
    , m_triage(
          recorder, m_search, m_replayer, m_threads, [this] { return restart(); },
          [this](const Finding& finding) { return m_streams.replayerOf(finding) == this; })
    , m_triageLeft(m_settings.triage)
{
    connect();
}

void ExploreRun::connect()
{
    m_prober.connect(m_target.address());
    m_monitor = std::make_unique<Monitor>(m_target.address());
}

void ExploreRun::takeOver()
{
    m_recorder.book.setReplica(m_streams.isAlone() ? "" : replica());
}

void ExploreRun::explore()
{
    while (!isOver(Clock::now()))
        m_recorder.control.paused ? pause() : iterate();
}

bool ExploreRun::isOver(Instant now) const
{
    return m_down || m_recorder.mustStop() || m_recorder.control.finishEarly
        || (m_settings.duration && m_recorder.elapsed(now) >= *m_settings.duration)
        || (m_settings.count && m_recorder.tally.iterations + m_streams.firingsInFlight >= *m_settings.count);
}

bool ExploreRun::triageIsOver() const
{
    return m_down || m_recorder.mustStop() || (m_triageEnds && Clock::now() >= *m_triageEnds);
}

void ExploreRun::pause()
{
    m_recorder.stopClock(Clock::now());
    m_recorder.enter(CampaignState::Paused, "Paused");
    while (m_recorder.control.paused && !isOver(Clock::now())) {
        Baton::sleep(20ms);
        pump();
    }
    m_recorder.startClock(Clock::now());
    m_recorder.enter(CampaignState::Running, "Exploring");
}

void ExploreRun::iterate()
{
    pump();
    mergeCoverage(m_prober.valve());
    Instant start = Clock::now();
    if (!m_streams.isAlone() && isOver(start))
        return;
    m_pick = m_search.next(start);
    Recipe recipe = std::move(m_pick.recipe);
    const Instant notBefore = m_pick.notBefore;
    for (; start < notBefore; start = Clock::now()) {
        if (isOver(start) || m_recorder.control.paused)
            return;
        Baton::sleep(std::min<Duration>(notBefore - start, 20ms));
        pump();
    }
    ++m_streams.firingsInFlight;
    const Firing firing =
        m_prober.fire(std::move(recipe), m_settings.feedback && !m_settings.strictGrammar ? "learn" : "");
    --m_streams.firingsInFlight;
    const Duration spent = Clock::now() - start;
    if (firing.cancelled())
        return;
    count(firing);
    m_log.add(firing);
    m_throttle.fired(firing);
    learn(firing, spent);
    const bool suspect = firing.failed() || m_monitor->forgotten()
        || (!firing.exchanges.empty() && !firing.exchanges.back().cost && !firing.exchanges.back().rejected);
    if (suspect && !checkTarget())
        return;
    judge(firing);
    if (firing.loginFailure)
        return m_recorder.fail(*firing.loginFailure);

    // Without feedback the target must get the sampled requests and no others, until a hard budget is in doubt.
    if (m_settings.feedback || m_settings.policy.modeOf(Kind::Latency) == Policy::Mode::Hard
        || m_settings.policy.modeOf(Kind::Heap) == Policy::Mode::Hard)
        m_warmUp.settle();
    if (!m_search.inFirstPass())
        watchGrowth();
    if (m_settings.resetWhenDirty)
        resetIfDirty();
}

void ExploreRun::resetIfDirty()
{
    for (const auto& [id, finding] : m_recorder.book.all()) {
        if (isDangerous(finding.kind) && finding.kind != Kind::TargetDown
            && m_recorder.summary.target.restarts < m_settings.restarts && m_resetFor.insert(id).second)
            return void(restart());
    }
}

void ExploreRun::count(const Firing& firing)
{
    Tally& tally = m_recorder.tally;
    MeasurementCounts& measurements = *m_recorder.summary.measurements;
    ++tally.iterations;
    if (ReplicaSummary* own = m_recorder.summaryOf(m_target))
        own->requests = own->requests.value_or(0) + std::ssize(firing.exchanges);
    for (const Exchange& exchange : firing.exchanges) {
        const auto& cost = exchange.cost;
        std::optional<Duration> latency;
        if (cost || exchange.response.failure == Failure::Timeout)
            latency = cost ? std::chrono::nanoseconds(cost->ns) : exchange.roundTrip;
        countRequest(tally, exchange.route,
                     {*exchange.step, firing.recipe, exchange.response, exchange.outcome, m_prober.secrets(), latency});
        if (!cost) {
            if (!exchange.response.failure && !exchange.stall)
                ++(exchange.rejected ? measurements.rejected : measurements.missed);
            continue;
        }
        ++measurements.received;
        m_growth.fired(m_pick.entry, *cost);
        RouteTally& route = tally.route(exchange.route);
        route.maxBytes = std::max(route.maxBytes, cost->bytes);
        if (cost->bytes)
            route.bytes.add(static_cast<double>(*cost->bytes));
        route.newProbes += cost->newProbes.value_or(0);
        if (!cost->bytes)
            m_recorder.notEvaluated(Kind::Heap,
                                    "some requests ran on virtual threads, which have no allocation counter");
        if (cost->async && m_settings.policy.heapKb)
            m_recorder.warn("async",
                            "Some requests are asynchronous. What they allocate on other threads is not counted.");
    }
    for (const Step* step : firing.skipped)
        ++tally.route(m_recorder.routes.numberOf(*step)).captureMisses;
}

void ExploreRun::learn(const Firing& firing, Duration spent)
{
    for (const CorpusItem& item : m_search.learn(m_pick, firing, spent, m_prober.secrets()))
        m_recorder.store().put(item);
    Summary& summary = m_recorder.summary;
    summary.corpusSize = m_search.corpusSize();
    for (const Exchange& exchange : firing.exchanges) {
        if (!exchange.cost || !exchange.cost->hints)
            continue;
        const TargetHints::OfRoute& known = m_search.knowledge().of(exchange.step->route);
        if (!known.parameters.empty())
            summary.learnedParameters[exchange.step->route] = known.parameters.texts();
        if (!known.headers.empty())
            summary.learnedHeaders[exchange.step->route] = known.headers.texts();
    }
    if (const std::string& lines = m_search.learnedLines();
        std::exchange(m_streams.learnedBytesSaved, lines.size()) != lines.size())
        m_recorder.store().putFile(
            "learned.grammar",
            "# Inputs that reached something new by going beyond the grammar. Add the ones you like to it.\n" + lines);
}

void ExploreRun::judge(const Firing& firing)
{
    for (const Exchange& exchange : firing.exchanges) {
        const bool held = m_warmUp.holds(exchange, firing.recipe);
        for (Finding& finding : judgeExchange(exchange, firing.recipe, m_settings.policy)) {
            if ((held && (finding.kind == Kind::Latency || finding.kind == Kind::Heap))
                || (finding.kind == Kind::Hang && m_threads.explains(exchange.id)))
                continue;
            if (finding.kind == Kind::SilentRejection && m_search.strays(firing.recipe, m_pick.entry))
                continue; // the grammar's author never said that this one should be accepted
            m_recorder.book.hit(std::move(finding), [&](Finding& evidence) {
                completeEvidence(evidence, exchange.response, m_prober.secrets());
            });
        }
    }
}

void ExploreRun::collect()
{
    const auto gauges = m_prober.collect();
    m_growth.collected(gauges, Clock::now());
    if (gauges && !gauges->retainedBytes)
        m_recorder.notEvaluated(Kind::Retention, "the JVM ignores System.gc()");
    if (!gauges || !gauges->retainedBytes || m_streams.lead() != this)
        return;
    m_recorder.gauges.retainedBytes = gauges->retainedBytes;
    auto& memory = m_recorder.summary.memory;
    memory = MemorySummary{memory ? memory->firstRetainedBytes : *gauges->retainedBytes, *gauges->retainedBytes,
                           gauges->sessions, gauges->sessionBytes};
}

void ExploreRun::watchGrowth()
{
    if (!watchesGrowth(m_settings.policy))
        return;
    if (m_growth.collectionDue(Clock::now()))
        collect();
    else if (m_growth.glanceDue())
        m_growth.glanced(m_prober.valve().gauges(ValveClient::Collect::No).value_or(Gauges()));
    if (!m_growth.urgent() || !m_settings.feedback || m_triageLeft < m_settings.triage / 4 + 1s)
        return;
    // This is triage, taken early. A quarter of it stays for the end.
    const Instant start = Clock::now();
    if (m_streams.isAlone()) // else the others go on
        m_recorder.stopClock(start);
    m_triageEnds = start + std::min(m_settings.triage / 4, m_triageLeft - m_settings.triage / 4);
    m_triage.huntAllGrowth(m_growth, true);
    m_triageEnds.reset();
    m_growth.hunted();
    m_triageLeft -= Clock::now() - start;
    if (m_streams.isAlone())
        m_recorder.startClock(Clock::now());
    m_recorder.enter(m_recorder.summary.state, "Exploring");
}

void ExploreRun::hear(const TargetStatus& status, bool final)
{
    m_recorder.absorb(status, m_streams.lead() == this);
    if (!m_triageEnds)
        m_growth.glanced(status.gauges);
    m_threads.absorb(status, final);
    m_throttle.heard(status, m_recorder.book);
    for (const auto& [id, text] : m_threads.inherited())
        m_recorder.warn(id, text);
    for (const Stall& stall : status.stalls) {
        if (stall.kind == nameOf(Kind::Deadlock) && !stall.pending)
            m_prober.giveUpOn(stall.requestId);
    }
}

void ExploreRun::pump()
{
    if (const auto status = m_monitor ? m_monitor->take() : std::nullopt) {
        hear(*status, false);
        if (m_recorder.summary.state != CampaignState::Triage && std::exchange(m_covered, status->covered) != status->covered) {
            m_streams.shareCoverage(*this, m_monitor->exec());
            if (m_covered >= m_recorder.gauges.covered)
                m_recorder.putCoverage(m_monitor->exec());
        }
    }
    m_recorder.summary.warmUpBreaches += m_warmUp.excused() - std::exchange(m_excused, m_warmUp.excused());
    m_recorder.publish(Clock::now());
}

bool ExploreRun::checkTarget()
{
    const auto why = m_monitor->forgotten() ? "it was restarted" : m_target.whyDown();
    if (!why)
        return true;
    const Finding finding = m_log.targetDown(*why);
    m_recorder.book.hit(finding);
    m_search.rest(finding.route, Clock::now(), 24h, 0s);
    m_down = true;
    if (m_recorder.summary.state == CampaignState::Running && m_recorder.summary.target.restarts < m_settings.restarts
        && !m_recorder.mustStop())
        restart();
    if (m_down)
        m_recorder.lose(m_target);
    if (!m_streams.lead() && !m_settings.policy.watches(Kind::TargetDown))
        m_recorder.fail("the target went down: " + *why);
    return false;
}

bool ExploreRun::restart()
{
    if (!m_target.launched())
        return false;
    const bool running = m_recorder.summary.state == CampaignState::Running;
    const std::string exec = m_monitor->exec();
    m_monitor.reset();
    m_recorder.stopClock(Clock::now());
    m_recorder.enter(m_recorder.summary.state, "Restarting the target");
    const auto problem = m_target.restart(exec);
    m_down = problem.has_value();
    if (problem) {
        m_recorder.fail("the target could not be restarted: " + problem->message);
        return false;
    }
    ++m_recorder.summary.target.restarts;
    connect();
    m_warmUp.forget();
    m_growth.targetRestarted();
    if (running) {
        m_recorder.startClock(Clock::now());
        m_recorder.enter(CampaignState::Running, "Exploring");
    }
    return true;
}

void ExploreRun::mergeCoverage(ValveClient& valve)
{
    while (!m_offeredCoverage.empty())
        valve.merge(m_offeredCoverage.extract(m_offeredCoverage.begin()).mapped());
}

// Stop cancels the prober's requests.
ValveClient ExploreRun::clientForTheEnd() const
{
    return ValveClient(m_target.address(), [until = Clock::now() + 5s] { return Clock::now() > until; });
}

bool ExploreRun::takeStatus()
{
    const auto status = m_down ? std::nullopt : clientForTheEnd().status();
    if (status)
        hear(*status, true);
    return status.has_value();
}

void ExploreRun::shareLastCoverage()
{
    if (!m_down && m_recorder.summary.coverage)
        m_streams.shareCoverage(*this, clientForTheEnd().exec().value_or(m_monitor->exec()));
}

bool ExploreRun::saveCoverage()
{
    ValveClient valve(m_target.address());
    if (!m_down)
        mergeCoverage(valve);
    if (!takeStatus())
        return false;
    if (!m_recorder.summary.coverage)
        return true;
    m_recorder.putCoverage(valve.exec().value_or(""));
    if (auto xml = valve.xmlReport())
        m_recorder.store().putFile("jacoco.xml", std::move(*xml));
    return true;
}

void ExploreRun::triage()
{
    if (!m_down && !takeStatus() && !m_recorder.control.stop)
        checkTarget();
    // With no time for triage, a campaign without feedback sends nothing but its own requests.
    m_triageEnds = m_triageLeft > 0s ? std::nullopt : std::optional(Clock::now());
    m_warmUp.settle();
    m_triageEnds.reset();
    if (watchesGrowth(m_settings.policy) && !triageIsOver())
        collect();

    m_triageEnds = Clock::now() + m_triageLeft;
    m_replayer.waitUntil(6s,
                         [this] { return Clock::now() > m_log.lastHandOff() + spinNotice && !m_threads.undecided(); });
    if (m_threads.undecided())
        m_recorder.notEvaluated(Kind::Spin, "a thread was still busy at the end, not yet for long enough to tell");
    m_triage.run(m_growth);
    if (!m_down && !m_recorder.mustStop() && !takeStatus())
        checkTarget();
    pump();
}

} // namespace basquin
