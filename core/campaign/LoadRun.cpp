#include "campaign/LoadRun.h"

#include "campaign/LoginCheck.h"
#include "campaign/TargetDescription.h"
#include "detect/ServerErrorDetector.h"

#include <thread>

namespace basquin {
namespace {

constexpr Duration gatherPeriod = std::chrono::milliseconds(50);
constexpr Duration judgePeriod = std::chrono::milliseconds(500);
constexpr Duration silenceBeforeCheck = std::chrono::seconds(1);
constexpr const char* warmingUp = "Warming up";
constexpr const char* sending = "Sending load";
constexpr Duration errorPatience = std::chrono::seconds(2);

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

std::vector<std::vector<const Recipe*>> groupedByEntry(const std::vector<Recipe>& corpus)
{
    std::map<std::string, std::vector<const Recipe*>> byEntry;
    for (const Recipe& recipe : corpus)
        byEntry[recipe.entry].push_back(&recipe);
    std::vector<std::vector<const Recipe*>> groups;
    for (auto& [entry, recipes] : byEntry)
        groups.push_back(std::move(recipes));
    return groups;
}

// A request that failed, as detectors know firings.
Firing firingOf(const Incident& incident, const RouteTable& routes)
{
    Firing firing{incident.recipe};
    Steps steps = firing.recipe.steps;
    if (firing.recipe.login)
        steps.insert(steps.end(), firing.recipe.login->steps.begin(), firing.recipe.login->steps.end());
    Exchange& exchange = firing.exchanges.emplace_back();
    exchange.step = std::ranges::find(steps, routes.find(incident.route)->text, [](const auto& step) {
                        return step->route;
                    })->get();
    std::tie(exchange.route, exchange.id, exchange.roundTrip) =
        std::tie(incident.route, incident.requestId, incident.age);
    exchange.response = {.failure = incident.type == Incident::Type::Timeout ? Failure::Timeout : Failure::Reset,
                         .failureDetail = incident.text};
    return firing;
}

} // namespace

LoadRun::LoadRun(DriverContext& context, const std::vector<Target*>& targets)
    : m_context(context)
    , m_settings(context.settings)
    , m_record(context.record)
    , m_corpusByEntry(groupedByEntry(m_settings.corpus))
    , m_random(~m_settings.seed)
    , m_replicas(context.watch(targets, inputSources()))
    , m_starvation(targets.front()->facts().origin.isLoopback())
    , m_coverage(m_record, context.publisher, m_replicas)
{
    for (const Target* target : targets) {
        if (const auto server = target->address().server; std::ranges::count(m_share.servers, server) == 0)
            m_share.servers.push_back(server); // those behind a balancer share one
        if (target->facts().handshake)
            m_figures.errors[target->facts().name];
    }
    m_share.draw = [this](Random& random) {
        const auto& grammar = m_settings.grammar;
        return grammar ? drawRecipe(*grammar, random.pick(grammar->entries), random)
                       : *random.pick(random.pick(m_corpusByEntry));
    };
    planFirstPass();
    m_share.address = targets.front()->address();
    m_share.environment = m_record.settings.environment;
    m_share.secrets = &m_record.secrets;
    m_share.plan = m_settings.plan;
    m_share.warmUp = m_settings.plan.warmUpFor(m_settings.duration, m_settings.count);
    m_figures.warmUpErrorsCount = !m_settings.plan.warmUp && m_share.warmUp > Duration();
    m_share.mayStandIn = !targets.front()->facts().handshake;
    m_share.routes = m_record.routes;
    m_share.seed = m_settings.seed;
    m_share.timeout = m_settings.timeout;
    m_share.maxBodyBytes = m_settings.maxBodyBytes;
    m_share.requests = m_settings.count;
    // Half the cores, since the target often shares the machine.
    m_share.workers =
        std::clamp(m_settings.plan.workers.value_or(static_cast<int>(std::thread::hardware_concurrency()) / 2), 1,
                   m_settings.plan.users());
    if (m_settings.plan.findLimit)
        m_limit.emplace(m_record, m_share, *targets.front(), static_cast<int>(targets.size()));
}

std::vector<InputSource> LoadRun::inputSources()
{
    std::vector<InputSource> sources;
    if (const auto& grammar = m_settings.grammar) {
        for (const Entry& entry : grammar->entries)
            sources.push_back(
                {entry.name, entry.steps, [this, &entry] { return drawRecipe(*m_settings.grammar, entry, m_random); }});
        return sources;
    }
    for (const auto& recipes : m_corpusByEntry)
        sources.push_back(
            {recipes.front()->entry, recipes.front()->steps, [this, &recipes] { return *m_random.pick(recipes); }});
    return sources;
}

// Left to chance, a short run would miss some routes.
void LoadRun::planFirstPass()
{
    for (const JournalEntry& entry : m_context.retest.firings)
        m_share.firstPass.push_back(entry.recipe);
    if (const auto& grammar = m_settings.grammar) {
        for (const Entry& entry : grammar->entries)
            m_share.firstPass.push_back(drawRecipe(*grammar, entry, m_random));
        return;
    }
    std::set<std::string> routes;
    std::vector<Recipe> ofKnownRoutes;
    for (const Recipe& recipe : m_settings.corpus) {
        const auto isNew = [&](const auto& step) { return routes.insert(step->route).second; };
        (std::ranges::count_if(recipe.steps, isNew) > 0 ? m_share.firstPass : ofKnownRoutes).push_back(recipe);
    }
    m_share.firstPass.insert(m_share.firstPass.end(), ofKnownRoutes.begin(), ofKnownRoutes.end());
}

Ending LoadRun::run()
{
    if (!m_limit && m_settings.policy.watches(Kind::Contention))
        m_replicas.front()->inspection.target.profile(m_share.warmUp);
    m_lastAnswer = m_share.start = Clock::now();
    m_measuredFrom = m_share.start + m_share.warmUp;
    if (m_settings.duration)
        m_share.end = m_end = m_measuredFrom + *m_settings.duration;
    m_record.stopwatch.start(m_measuredFrom);
    m_record.enter(CampaignState::Running, m_share.warmUp > Duration() ? warmingUp : sending);

    std::vector<std::jthread> workers;
    workers.reserve(static_cast<size_t>(m_share.workers));
    m_share.running = m_share.workers;
    // A schedule must be kept to the moment, and a search for the limit must have all its users waiting on the target.
    m_share.mayGiveWay = !m_share.plan.rate && !m_share.plan.findLimit;
    for (int index = 0; index < m_share.workers; ++index) {
        workers.emplace_back([this, index] {
            LoadWorker(m_share, index).run();
            --m_share.running;
        });
    }
    while (m_share.running > 0) {
        std::this_thread::sleep_for(gatherPeriod);
        gather();
        supervise(Clock::now());
    }
    workers.clear();
    gather();
    m_record.stopwatch.stop(std::min(m_share.finished, m_end));
    if (m_share.firstPassTaken >= m_context.retest.firings.size())
        m_record.summary.retested = m_context.retest.findingIds;

    describeDriver();
    checkTargets(!m_record.tally.total().failures.empty());
    takeProfile();
    awaitErrors();
    if (m_settings.jacoco.address.empty())
        m_coverage.save();
    m_figures.final = true;
    m_replicas.front()->each(&Detector::observeLoad, m_figures);
    const Ending ending = m_context.conclude(m_replicas, m_settings.thresholds.errorShare);
    if (m_figures.profile) // only now, since the summary is copied and stored many times a second
        m_record.summary.load->calls = std::move(m_figures.profile->calls);
    return ending;
}

void LoadRun::takeProfile()
{
    const Inspection& first = m_replicas.front()->inspection;
    LoadSummary& load = *m_record.summary.load;
    if (!first.whyDown())
        m_figures.profile = first.target.profile(std::nullopt);
    const LimitSearch::Figures* step = m_limit ? m_limit->search().tellingFigures() : nullptr;
    if (m_limit) {
        load.limit = m_limit->search().summary();
        load.concurrency = load.limit->steps.empty() ? 1 : load.limit->steps.back().users;
        m_figures.limitHeld = load.limit->users.has_value();
        m_figures.profile = step ? step->profile : std::nullopt;
    }
    if (m_figures.profile)
        m_figures.contention = contentionIn(*m_figures.profile, step ? step->tally : m_record.tally,
                                            static_cast<int>(m_replicas.size()), load.rateHeld == false);
}

void LoadRun::supervise(Instant now)
{
    followPause(now);
    if (now >= m_measuredFrom && m_record.activity() == warmingUp)
        m_record.setActivity(sending);
    const bool foundLimit = m_limit && now >= m_measuredFrom && now < m_end && !m_limit->follow(now);
    if (m_context.control.finishEarly || foundLimit)
        m_end = std::min(m_end, now);
    const bool ended = now >= m_end && !m_share.paused;
    const bool anyUp = ended || checkTargets(now - std::max(m_lastAnswer, m_lastCheck) > silenceBeforeCheck);
    if (ended && now - m_end > silenceBeforeCheck) { // the clock does not count the wait for the last answers
        m_record.stopwatch.stop(m_end);
        m_record.setActivity("Waiting for the last answers");
    }
    if (loginIsInDoubt(m_record)) {
        checkLogin(m_replicas.front()->inspection);
        m_share.loginInDoubt = m_record.mustStop();
    }
    if (now - m_lastJudged >= judgePeriod) {
        m_lastJudged = now;
        if (!m_replicas.front()->inspection.target.facts().handshake)
            m_starvation.read(std::nullopt, StarvationWatch::readOwn(), m_record.tally);
        m_replicas.front()->each(&Detector::observeLoad, m_figures);
    }
    // Requests that are stuck behind a deadlock or a spin would only time out.
    const bool stuck =
        ended && std::ranges::any_of(m_record.book.all(), [](const auto& each) {
            return each.second.failsRun() && (each.second.kind == Kind::Deadlock || each.second.kind == Kind::Spin);
        });
    m_share.stop = !anyUp || stuck || m_record.mustStop() || m_share.stop;
    m_share.closing = m_share.stop || m_context.control.finishEarly || foundLimit || m_share.closing;
    m_record.showProgress(false);
}

void LoadRun::followPause(Instant now)
{
    const bool paused = m_context.control.paused;
    if (m_share.paused.exchange(paused) == paused)
        return;
    if (paused) {
        m_pausedAt = now;
        m_record.stopwatch.stop(now);
        return m_record.enter(CampaignState::Paused, "Paused");
    }
    m_measuredFrom += now - m_pausedAt;
    if (m_settings.duration)
        m_end += now - m_pausedAt;
    m_record.stopwatch.start(std::max(now, m_measuredFrom));
    m_record.enter(CampaignState::Running, now < m_measuredFrom ? warmingUp : sending);
}

void LoadRun::gather()
{
    std::vector<Incident> incidents;
    {
        const std::lock_guard lock(m_share.mutex);
        m_starvation.add(m_share.tally);
        if (m_limit)
            m_limit->add(m_share.tally, m_share.cpuSeconds);
        m_record.tally.drain(m_share.tally);
        incidents.swap(m_share.incidents);
        for (const uint64_t fingerprint : std::exchange(m_share.fingerprints, {}))
            m_record.inputs.add(fingerprint);
        m_lastAnswer = std::max(m_lastAnswer, m_share.lastAnswer);
    }
    for (const Incident& incident : incidents)
        handle(incident);
    for (size_t index = 0; index < m_replicas.size(); ++index) {
        const auto& replica = m_replicas[index];
        if (const auto status = replica->inspection.target.polledStatus()) {
            m_coverage.observe(index, *status);
            replica->observeStatus(*status);
            takeErrors(*replica, *status);
            if (index == 0)
                allowStandInsIfIdle(status->gauges);
            if (index == 0 && status->processors)
                m_starvation.read(status->processors, StarvationWatch::readOwn(), m_record.tally);
        }
    }
}

void LoadRun::allowStandInsIfIdle(const Gauges& gauges)
{
    constexpr double idleShareOfACore = 0.25;
    const Gauges before = std::exchange(m_lastGauges, gauges);
    m_share.mayStandIn = shareOf(gauges.cpuMs - before.cpuMs, gauges.uptimeMs - before.uptimeMs) < idleShareOfACore;
}

void LoadRun::takeErrors(const DetectorSet& replica, const TargetStatus& status)
{
    m_figures.errors[replica.inspection.target.facts().name] = status.faults;
    m_figures.errorsDropped |= status.faultsDropped > 0;
}

void LoadRun::handle(const Incident& incident)
{
    using Type = Incident::Type;
    if (incident.type == Type::LoginFailed)
        return m_record.fail(incident.text);
    m_figures.incidents.push_back(incident);
    if (incident.type == Type::Failed)
        m_record.warn("failed", "A request failed: " + incident.text + ".");
    if (incident.type == Type::Refused || incident.type == Type::ServerError)
        return;
    Firing firing = firingOf(incident, m_record.routes);
    for (const auto& replica : m_replicas) // any of them may have had it
        replica->inspection.log.add(firing, Clock::now());
    if (incident.type == Type::Timeout)
        lookIntoTimeout(incident, std::move(firing));
}

void LoadRun::lookIntoTimeout(const Incident& incident, Firing firing)
{
    DetectorSet* silent = nullptr;
    for (const auto& replica : m_replicas) {
        if (replica->inspection.whyDown())
            continue;
        const auto stall = replica->inspection.target.abandon(incident.requestId);
        if (stall && *stall) {
            ++m_stuckInTarget;
            firing.exchanges.front().stall = *stall;
            return replica->observeFiring(firing);
        }
        silent = stall || silent ? silent : replica.get();
    }
    // If every valve denies serving it, it has only waited in a queue.
    if (silent)
        silent->observeFiring(firing);
}

bool LoadRun::checkTargets(bool all)
{
    for (const auto& replica : m_replicas) {
        // The other replicas' answers would hide one's silence.
        if (replica->inspection.whyDown() || (!replica->inspection.target.seemsDown() && !all))
            continue;
        replica->each(&Detector::observeSilence);
        m_lastCheck = Clock::now();
    }
    return noteLostReplicas(m_replicas);
}

// Tomcat sends an error page before the valve gets to count it, so the last few may be missing from its tally.
void LoadRun::awaitErrors()
{
    gather();
    for (const Instant until = Clock::now() + errorPatience; !m_figures.errors.empty();
         std::this_thread::sleep_for(gatherPeriod)) {
        for (const auto& replica : m_replicas) {
            const auto status = replica->inspection.whyDown() ? std::nullopt : replica->inspection.target.status();
            if (status)
                takeErrors(*replica, *status);
            m_figures.errorsStale |= !status;
        }
        if (m_figures.errorsStale || m_figures.errorsDropped || accountsForErrors(m_figures, m_record.tally)
            || Clock::now() >= until)
            return;
    }
}

void LoadRun::describeDriver()
{
    const RouteTally total = m_record.tally.total();
    LoadSummary& load = m_record.summary.load.emplace();
    load.concurrency = m_settings.plan.users();
    load.warmUpSeconds = secondsOf(m_share.warmUp);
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
        m_record.warn("rate",
                      "The rate was not held: " + counted(load.late, "request") + " went out late, and "
                          + withThousands(load.unsent) + " never did. Latencies count from when each was due.");
    if (m_starvation.starvedSeconds() > 0)
        m_record.warn("starved",
                      "Other processes starved the target or the driver of CPU for "
                          + fixed(m_starvation.starvedSeconds(), 1)
                          + " s. The latencies shown include that time, but no finding rests on it.");
    if (m_share.standIns > 0)
        m_record.warn("stuck",
                      "Some requests stayed unanswered for long, so " + counted(m_share.standIns, "user")
                          + " took over from those who waited, and went on with the other routes.");
    if (load.driverSaturated)
        m_record.warn("saturated",
                      "A driver thread used all of its core, so some latency may be the driver's. Try more --workers.");
}

} // namespace basquin
