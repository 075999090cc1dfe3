#include "dashboard/Fleet.h"

#include "common/Files.h"
#include "dashboard/Merging.h"
#include "fleet/DashboardClient.h"
#include "store/RecordJson.h"
#include "store/SummaryJson.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

namespace basquin {
namespace {

constexpr int dataFormatVersion = 1;
constexpr size_t maxFileBytes = 1 << 30;

// From a push or a file, which have the same members. Throws Json::exception.
std::optional<Problem> readInto(Driver& driver, const Json& json)
{
    driver.campaign = json.at("campaign");
    driver.sequence = json.at("sequence");
    driver.summary = summaryFromJson(json.at("summary"));
    if (const Json counted = json.value("counted", Json()); !counted.is_null())
        driver.counted = counted.get<std::pair<int64_t, int64_t>>();
    for (const Json& each : json.at("findings")) {
        Finding finding = findingFromJson(each);
        driver.findings[finding.id] = std::move(finding);
    }
    const auto latency = Histogram::decoded(driver.summary.latencyHistogram);
    if (!latency)
        return Problem{ExitCode::BadInput, "summary.latencyHistogram cannot be read"};
    driver.latency = *latency;
    if (json.contains("exec")) {
        auto probes = Probes::fromBase64(json.at("exec"));
        if (!probes)
            return probes.problem();
        driver.probes = std::move(*probes);
    }
    if (!Regex("[a-z0-9]{8,32}").matchesWhole(driver.summary.run)) // it names the files
        return Problem{ExitCode::BadInput, "summary.run must be 8 to 32 lower-case letters and digits"};
    if (driver.campaign.empty() || driver.campaign.size() > 200)
        return Problem{ExitCode::BadInput, "the campaign's id must be 1 to 200 bytes"};
    return std::nullopt;
}

} // namespace

Fleet::Fleet() = default;
Fleet::~Fleet() = default;

Result<std::unique_ptr<Fleet>> Fleet::open(const std::string& folder, std::vector<std::string>& skipped)
{
    const QDir directory(QString::fromStdString(folder));
    directory.mkpath(".");
    std::unique_ptr<Fleet> fleet(new Fleet);
    fleet->m_folder = folder;
    fleet->m_lock = std::make_unique<QLockFile>(directory.filePath("dashboard.lock"));
    if (!fleet->m_lock->tryLock())
        return Problem{
            ExitCode::BadInput,
            (fleet->m_lock->error() == QLockFile::LockFailedError ? "another dashboard is using " : "cannot write in ")
                + folder + "; name another folder with --data"};
    for (const QString& name : directory.entryList({"*.status.json"})) {
        if (const auto problem = fleet->load(name.section('.', 0, 0).toStdString()))
            skipped.push_back(directory.filePath(name).toStdString() + ": " + problem->message);
    }
    return fleet;
}

std::optional<Problem> Fleet::load(const std::string& run)
try {
    const auto status = readTextFile(m_folder + "/" + run + ".status.json", maxFileBytes);
    const auto findings = status ? readTextFile(m_folder + "/" + run + ".findings.json", maxFileBytes) : status;
    if (!findings)
        return findings.problem();
    Json json = Json::parse(*status);
    if (json.at("formatVersion") > dataFormatVersion)
        return Problem{ExitCode::BadInput, "it is from a newer Basquin"};
    json["findings"] = Json::parse(*findings);
    Driver driver{.round = json.at("round"), .heardAtMs = json.at("heardAtMs")};
    if (auto problem = readInto(driver, json))
        return problem;
    m_drivers[run] = std::move(driver);
    return std::nullopt;
} catch (const std::exception& error) {
    return Problem{ExitCode::BadInput, error.what()};
}

std::optional<Problem> Fleet::save(const Driver& driver, bool findingsToo) const
{
    const std::string stem = m_folder + "/" + driver.summary.run;
    if (findingsToo) {
        Json findings = Json::array();
        for (const auto& [id, finding] : driver.findings)
            findings.push_back(toJson(finding));
        if (auto problem = writeFile(stem + ".findings.json", jsonText(findings)))
            return problem;
    }
    Json status{{"formatVersion", dataFormatVersion}, {"campaign", driver.campaign},   {"round", driver.round},
                {"sequence", driver.sequence},        {"heardAtMs", driver.heardAtMs}, {"counted", driver.counted},
                {"summary", toJson(driver.summary)}};
    if (driver.probes)
        status["exec"] = driver.probes->toBase64();
    return writeFile(stem + ".status.json", jsonText(status));
}

Result<Json> Fleet::take(const Json& push)
try {
    if (push.at("protocol") != dashboardProtocol)
        return Problem{ExitCode::BadInput,
                       "it speaks protocol " + std::to_string(dashboardProtocol)
                           + "; run the same release on both sides"};
    Driver news{.heardAtMs = QDateTime::currentMSecsSinceEpoch()};
    if (auto problem = readInto(news, push))
        return *problem;
    const std::string run = news.summary.run;

    const std::lock_guard lock(m_mutex);
    const auto known = m_drivers.find(run);
    const bool isNew = known == m_drivers.end();
    // A push that timed out may still arrive, after the one that took its place.
    if (isNew || news.sequence >= known->second.sequence || (news.hasEnded() && !known->second.hasEnded())) {
        const bool findingsChanged = isNew || !news.findings.empty();
        news.round = isNew ? roundFor(news) : known->second.round;
        if (!isNew) {
            news.findings.merge(known->second.findings);
            news.probes = news.probes ? news.probes : known->second.probes;
            news.counted = std::max(news.counted, known->second.counted);
        }
        const auto problem = save(news, findingsChanged);
        if (!problem || !isNew)
            m_drivers[run] = std::move(news);
        if (problem)
            return *problem;
    }

    const Driver& driver = m_drivers.at(run);
    Json reply{{"findings", driver.findings.size()}, {"hasExec", driver.probes.has_value()}};
    if (push.value("canCount", false) && driver.probes) {
        const Probes all = probesOf(roundNamed(driver.round));
        if (const int64_t hits = all.hitCount();
            hits != driver.probes->hitCount() && (!driver.counted || hits != driver.counted->first))
            reply.update({{"union", all.toBase64()}, {"probes", hits}});
    }
    return reply;
} catch (const std::exception& error) {
    return Problem{ExitCode::BadInput, std::string("the push cannot be read: ") + error.what()};
}

// Shards join the round that lacks them. Other drivers join one that is still running.
std::string Fleet::roundFor(const Driver& newcomer) const
{
    const auto& shard = newcomer.summary.shard;
    const Driver* latest = nullptr;
    for (const auto& [run, driver] : m_drivers) {
        const auto& other = driver.summary.shard;
        if (driver.campaign == newcomer.campaign && driver.summary.mode == newcomer.summary.mode
            && (other ? other->count : 0) == (shard ? shard->count : 0)
            && (!latest || driver.heardAtMs > latest->heardAtMs))
            latest = &driver;
    }
    const Round round = latest ? roundNamed(latest->round) : Round();
    const bool joins = shard
        ? std::ranges::none_of(
            round,
            [&](const Driver* each) { return each->summary.shard && each->summary.shard->index == shard->index; })
        : std::ranges::any_of(
            round, [&](const Driver* each) { return !each->hasEnded() && !each->isSilent(newcomer.heardAtMs); });
    return latest && joins ? latest->round : newcomer.summary.run;
}

Round Fleet::roundNamed(const std::string& key) const
{
    Round round;
    for (const auto& [run, driver] : m_drivers) {
        if (driver.round == key)
            round.push_back(&driver);
    }
    std::ranges::stable_sort(round, {}, [](const Driver* each) { return each->summary.shard.value_or(Shard()).index; });
    return round;
}

Json Fleet::campaigns() const
{
    const std::lock_guard lock(m_mutex);
    std::map<std::string, Round> rounds;
    for (const auto& [run, driver] : m_drivers)
        rounds[driver.round].push_back(&driver);
    std::vector<Json> views;
    for (const auto& [key, round] : rounds)
        views.push_back(viewOf(round, false, QDateTime::currentMSecsSinceEpoch()));
    std::ranges::stable_sort(views, std::greater(),
                             [](const Json& view) { return view.at("startedAt").get<std::string>(); });
    return {{"campaigns", views}};
}

Json Fleet::campaign(const std::string& key) const
{
    const std::lock_guard lock(m_mutex);
    const Round round = roundNamed(key);
    return round.empty() ? Json() : viewOf(round, true, QDateTime::currentMSecsSinceEpoch());
}

std::optional<Finding> Fleet::finding(const std::string& key, const std::string& id) const
{
    const std::lock_guard lock(m_mutex);
    const auto findings = findingsOf(roundNamed(key));
    const auto found = std::ranges::find(findings, id, &Finding::id);
    return found == findings.end() ? std::nullopt : std::optional(*found);
}

} // namespace basquin
