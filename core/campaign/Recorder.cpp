#include "campaign/Recorder.h"

#include "campaign/Figures.h"
#include "campaign/TargetFacts.h"
#include "common/Files.h"

#include <QDateTime>

#include <filesystem>

namespace basquin {
namespace {

constexpr auto lastPushPatience = std::chrono::seconds(3);
constexpr auto snapshotPeriod = std::chrono::milliseconds(100);

std::string absolute(const std::string& path)
{
    return path.empty() ? path : std::filesystem::absolute(path).lexically_normal().string();
}

} // namespace

Recorder::Recorder(const CampaignSettings& campaignSettings, CampaignControl& campaignControl,
                   SnapshotListener listener)
    : settings(campaignSettings)
    , control(campaignControl)
    , book(campaignSettings.policy)
    , m_listener(std::move(listener))
{
    using Mode = CampaignMode;
    summary.mode = settings.mode;
    summary.seed = settings.seed;
    summary.run = randomWord(16);
    summary.shard = settings.shard;
    summary.startedAt = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    for (const Kind kind : allKinds()) {
        if (!settings.policy.watches(kind))
            notEvaluated(kind, "it is switched off");
    }
    const auto& limits = settings.thresholds;
    if (!settings.policy.latencyMs && !limits.p50Ms && !limits.p90Ms && !limits.p999Ms)
        notEvaluated(Kind::Latency, "no budget was given");
    if (settings.mode == Mode::Load || !settings.policy.heapKb)
        notEvaluated(Kind::Heap,
                     settings.mode == Mode::Load ? "single requests are not measured under load"
                                                 : "no budget was given");
}

std::optional<Problem> Recorder::openFolder()
{
    CampaignSetup setup{settings.target, settings.policy, secondsOf(settings.timeout), std::nullopt,
                        settings.thresholds};
    setup.target.tomcat.application = absolute(setup.target.tomcat.application);
    setup.target.caFile = absolute(setup.target.caFile);
    if (settings.grammar)
        setup.grammar = settings.grammar->sources;
    auto store = StoreWriter::create(settings.folder, setup, summary);
    if (!store)
        return store.problem();
    m_store = std::move(*store);
    if (!settings.dashboard.url.empty())
        m_pusher = std::make_unique<Pusher>(settings.dashboard);
    return std::nullopt;
}

void Recorder::describeTargets(const Targets& targets)
{
    m_first = targets.front().get();
    recordFactsOf(*m_first, *this);
    for (const auto& target : targets) {
        m_targets.push_back(target.get());
        if (targets.size() > 1)
            summary.target.replicas.push_back({target->name(), target->address().server->address()});
        for (const std::string& address : target->silentAddresses())
            warn(address, "No valve answers at " + address + ", so that replica is left out.");
        if (target->handshake() && !target->origin().tls && !target->origin().isLoopback())
            warn("plain", "The token travels unencrypted to " + target->origin().host + ". Use HTTPS or a tunnel.");
    }
}

ReplicaSummary* Recorder::summaryOf(const Target& replica)
{
    const auto found = std::ranges::find(summary.target.replicas, replica.name(), &ReplicaSummary::name);
    return found == summary.target.replicas.end() ? nullptr : &*found;
}

void Recorder::lose(const Target& replica)
{
    std::erase(m_targets, &replica);
    ReplicaSummary* lost = summaryOf(replica);
    if (!lost)
        return;
    lost->up = false;
    warn("replica " + lost->name,
         "The replica " + lost->name + " went down, which left " + std::to_string(m_targets.size()) + " of "
             + std::to_string(summary.target.replicas.size()) + ".");
}

void Recorder::putCoverage(const std::string& exec)
{
    m_store->putCoverage(exec);
    if (m_pusher)
        m_pusher->offerCoverage(exec);
}

std::optional<Problem> Recorder::readJacoco()
{
    if (settings.jacoco.address.empty())
        return std::nullopt;
    const auto dump = dumpCoverage(settings.jacoco, settings.target.allowRemote);
    if (!dump)
        return dump.problem();
    if (!dump->otherVersions.empty())
        return Problem{ExitCode::BadInput,
                       "the target runs another build of " + elided(joined(dump->otherVersions, ", "), 200)
                           + " than --classes has"};
    summary.coverage =
        CoverageSummary{dump->covered, dump->total, summary.coverage ? summary.coverage->atStart : dump->covered,
                        dump->classes, dump->includes};
    if (m_store) {
        putCoverage(dump->exec);
        m_store->putFile("jacoco.xml", dump->xml);
    }
    return std::nullopt;
}

void Recorder::absorb(const TargetStatus& status, bool withGauges)
{
    if (summary.coverage && status.covered && summary.state == CampaignState::Running) {
        // Replicas are given each other's coverage, so the most that one has is nearest to the union.
        gauges.covered = summary.coverage->covered = std::max(summary.coverage->covered, *status.covered);
    }
    if (withGauges)
        gauges.threads = status.gauges.threads;
    if (status.dropped > 0)
        warn("dropped",
             "The valve's bounded records dropped " + counted(status.dropped, "thread or task event")
                 + ", so a leak may be undercounted.");
}

void Recorder::stopClock(Instant now)
{
    m_elapsed = elapsed(now);
    m_runningSince.reset();
}

Duration Recorder::elapsed(Instant now) const
{
    return m_elapsed + (m_runningSince && now > *m_runningSince ? now - *m_runningSince : Duration());
}

void Recorder::enter(CampaignState state, std::string activity)
{
    summary.state = state;
    m_activity = std::move(activity);
    m_published = {};
    publish(Clock::now());
}

void Recorder::fail(const std::string& problem)
{
    summary.problem = summary.problem.value_or(problem);
}

void Recorder::refresh(Instant now, bool last)
{
    summary.elapsedSeconds = secondsOf(elapsed(now));
    fillFigures(summary, tally, routes);
    gauges.redirectsSoFar = redirectCountsOf(summary);
    m_timeline.advance(summary.elapsedSeconds, summary.requests, tally.recent, gauges, last);
    summary.timeline = m_timeline.points();
    summary.notEvaluated.clear();
    for (const auto& [what, reason] : summary.notEvaluatedReasons)
        summary.notEvaluated.push_back(what);
    summary.warnings = last ? doubtsAbout(summary) : std::vector<std::string>();
    for (const auto& [topic, text] : m_warnings)
        summary.warnings.push_back(text);
}

std::optional<std::string> Recorder::changedLog()
{
    std::string log = m_first ? m_first->logTail() : "";
    return log == m_log ? std::nullopt : std::optional(m_log = std::move(log));
}

void Recorder::notify(const std::vector<Finding>& changed)
{
    if (m_listener)
        m_listener(std::make_shared<const Snapshot>(Snapshot{summary, changed, m_activity, changedLog()}));
}

void Recorder::push(const std::vector<Finding>& changed)
{
    if (!m_pusher)
        return;
    m_pusher->offer(summary, changed, m_targets.empty() ? ValveAddress() : m_targets.front()->address());
}

void Recorder::publish(Instant now)
{
    if (now - m_published < snapshotPeriod)
        return;
    m_published = now;
    refresh(now, false);
    const auto changed = m_store ? book.takeChanged() : std::vector<Finding>();
    if (m_store) {
        m_store->put(summary, changed);
        if (const auto problem = m_store->problem())
            fail(problem->message);
    }
    push(changed);
    if (const auto problem = m_pusher ? m_pusher->problem() : std::nullopt) // for the view; the dashboard is not told
        summary.warnings.push_back("Still trying: " + problem->message + ".");
    notify(changed);
}

CampaignResult Recorder::finish()
{
    stopClock(Clock::now());
    if (book.hardBreach())
        warn("hard", "The campaign stopped at a hard finding, without triage.");
    refresh(Clock::now(), true);
    int64_t answered = 0;
    for (const auto& [status, count] : summary.statuses)
        answered += count;
    if (summary.measurements && summary.measurements->missed > 0)
        fail(counted(summary.measurements->missed, "measurement") + " never arrived, so a fault may have gone unseen");
    if (answered == 0)
        fail("no request was answered");

    const auto findings = book.gravestFirst();
    const auto conclude = [&] {
        const bool found = !findings.empty() && findings.front().failsRun();
        summary.exitCode = static_cast<int>(found                 ? ExitCode::Findings
                                                : summary.problem ? ExitCode::Untrustworthy
                                                                  : ExitCode::Clean);
        summary.state = summary.problem ? CampaignState::Failed : control.stop || book.hardBreach() ? CampaignState::Stopped : CampaignState::Finished;
    };
    conclude();
    const auto changed = book.takeChanged();
    m_store->put(summary, changed);
    push(changed);
    if (const auto problem = m_pusher ? m_pusher->finish(lastPushPatience) : std::nullopt) {
        summary.warnings.push_back("The end was not reported: " + problem->message
                                   + ". 'basquin push' sends it later.");
        m_store->put(summary, {});
    }
    m_store->close();
    if (const auto problem = m_store->problem()) {
        fail(problem->message);
        conclude();
    }
    m_activity.clear();
    notify(changed);
    return {summary, findings, static_cast<ExitCode>(*summary.exitCode)};
}

} // namespace basquin
