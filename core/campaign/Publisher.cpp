#include "campaign/Publisher.h"

#include "campaign/Figures.h"
#include "store/StoredCampaign.h"

#include <utility>

namespace basquin {
namespace {

constexpr auto lastPushPatience = std::chrono::seconds(3);
constexpr Duration shortestPeriod = std::chrono::milliseconds(100);
constexpr Duration longestPeriod = std::chrono::milliseconds(500);
// Between those, a snapshot takes one part in this many of the campaign's thread.
constexpr int periodPerCost = 100;

} // namespace

Publisher::Publisher(CampaignRecord& record, const CampaignSettings& settings, SnapshotListener listener)
    : m_record(record)
    , m_settings(settings)
    , m_listener(std::move(listener))
{
    record.showProgress = [this](bool atOnce) { publish(atOnce); };
}

std::optional<Problem> Publisher::openFolder()
{
    auto store = StoreWriter::create(
        m_settings.folder, setupOf(m_settings), shownSummary(),
        [&redaction = m_record.redaction](Finding finding) { return redaction.shown(std::move(finding)); });
    if (!store)
        return store.problem();
    m_store = std::move(*store);
    if (!m_settings.dashboard.url.empty())
        m_pusher = std::make_unique<Pusher>(m_settings.dashboard);
    return std::nullopt;
}

void Publisher::putCoverage(const std::string& exec)
{
    m_store->putCoverage(exec);
    if (m_pusher)
        m_pusher->offerCoverage(exec);
}

void Publisher::refresh(bool last)
{
    Summary& summary = m_record.summary;
    summary.elapsedSeconds = secondsOf(m_record.stopwatch.elapsed(m_record.now()));
    m_record.book.setTime(summary.elapsedSeconds);
    fillFigures(summary, m_record.tally, m_record.routes);
    m_record.gauges.redirectsSoFar = redirectCountsOf(summary);
    m_timeline.advance(summary.elapsedSeconds, summary.requests, m_record.tally.recent, m_record.gauges, last);
    summary.timeline = m_timeline.points();
    summary.warnings = last ? doubtsAbout(summary) : std::vector<std::string>();
    for (const auto& [topic, text] : m_record.warnings())
        summary.warnings.push_back(text);
}

Summary Publisher::shownSummary() const
{
    return m_record.redaction.shown(m_record.summary);
}

// Returns the findings that have changed, as they are shown.
std::vector<Finding> Publisher::store(const Summary& shown)
{
    if (!m_store)
        return {};
    auto changed = m_record.book.takeChanged();
    m_store->put(std::exchange(m_record.unsavedHistory, {}));
    m_store->put(shown, changed);
    return m_record.redaction.shown(std::move(changed));
}

void Publisher::push(const Summary& shown, const std::vector<Finding>& changed)
{
    if (!m_pusher)
        return;
    const auto& replicas = m_record.summary.target.replicas;
    const auto firstUp = static_cast<size_t>(std::ranges::find(replicas, true, &ReplicaSummary::up) - replicas.begin());
    m_pusher->offer(shown, changed, firstUp < m_targets.size() ? m_targets[firstUp]->address() : ValveAddress());
}

void Publisher::readLog()
{
    std::string log = m_targets.empty() ? "" : m_targets.front()->logTail();
    if (log == m_log)
        return;
    m_log = std::move(log);
    m_maskedLog = m_logMasker.mask(m_log, m_record.secrets);
    m_logIsNews = true;
}

void Publisher::notify(Summary shown, const std::vector<Finding>& changed)
{
    if (!m_listener)
        return;
    readLog();
    const auto changedLog = std::exchange(m_logIsNews, false) ? std::optional(m_maskedLog) : std::nullopt;
    m_listener(std::make_shared<const Snapshot>(
        Snapshot{std::move(shown), changed, m_record.secrets.mask(m_record.activity()), changedLog}));
}

void Publisher::publish(bool atOnce)
{
    const Instant now = m_record.now();
    if (!atOnce && now < m_snapshotDue)
        return;
    refresh(false);
    Summary shown = shownSummary();
    const auto changed = store(shown);
    if (const auto problem = m_store ? m_store->problem() : std::nullopt)
        m_record.fail(problem->message);
    push(shown, changed);
    if (const auto problem = m_pusher ? m_pusher->problem() : std::nullopt) // for the view; the dashboard is not told
        shown.warnings.push_back("Still trying: " + m_record.redaction.shown(*problem).message + ".");
    notify(std::move(shown), changed);
    m_snapshotDue = now + std::clamp(periodPerCost * (m_record.now() - now), shortestPeriod, longestPeriod);
}

CampaignResult Publisher::finish(const Ending& ending)
{
    m_record.showProgress = [](bool) {};
    m_record.setActivity({});
    refresh(true);
    Summary& summary = m_record.summary;
    const auto findings = m_record.book.gravestFirst();
    const auto conclude = [&] {
        CampaignVerdict verdict = verdictOf(summary, findings, ending);
        std::tie(summary.state, summary.problem, summary.checks) =
            std::tie(verdict.state, verdict.problem, verdict.checks);
        summary.exitCode = static_cast<int>(verdict.exitCode);
    };
    conclude();
    m_store->put(m_record.inputs);
    readLog();
    if (!m_maskedLog.empty())
        m_store->putFile(targetLogFile, m_maskedLog);
    const Summary shown = shownSummary();
    const auto changed = store(shown);
    push(shown, changed);
    if (const auto problem = m_pusher ? m_pusher->finish(lastPushPatience) : std::nullopt) {
        summary.warnings.push_back("The end was not reported: " + problem->message
                                   + ". 'basquin push' sends it later.");
        store(shownSummary());
    }
    m_store->close();
    if (const auto problem = m_store->problem()) {
        summary.problem = problem->message;
        conclude();
    }
    notify(shownSummary(), changed);
    return {shownSummary(), m_record.redaction.shown(findings), static_cast<ExitCode>(*summary.exitCode)};
}

} // namespace basquin
