#include "store/StoredCampaign.h"

#include "common/Files.h"
#include "grammar/GrammarFile.h"
#include "http/Redaction.h"
#include "model/Journal.h"
#include "store/Database.h"
#include "store/FindingRows.h"
#include "store/RecordJson.h"
#include "store/SummaryJson.h"

#include <QFile>
#include <QLockFile>

#include <filesystem>

namespace basquin {
namespace {

template <typename T, typename Reader>
Result<T> withDatabase(const std::string& folder, Reader read)
{
    if (!isCampaignFolder(folder))
        return Problem{ExitCode::BadInput, folder + " is not a campaign folder: it has no campaign.sqlite"};
    try {
        Database database(folder);
        const int64_t version = parseInteger(database.run("PRAGMA user_version").at(0)).value_or(0);
        if (version > campaignFormatVersion)
            return Problem{ExitCode::BadInput,
                           folder + " has format " + std::to_string(version)
                               + ", from a newer Basquin; this one reads up to " + std::to_string(campaignFormatVersion)
                               + ", so upgrade it"};
        return read(database);
    } catch (const std::exception& error) { // from SQLite or the JSON inside it
        return Problem{ExitCode::BadInput,
                       "cannot use " + Database::pathIn(folder) + ": " + error.what()
                           + "; summary.json beside it may still be whole"};
    }
}

} // namespace

bool isRunningIn(const std::string& folder)
{
    QLockFile lock(QString::fromStdString(folder + "/running.lock"));
    lock.setStaleLockTime(0);
    return std::filesystem::exists(folder + "/running.lock") && !lock.tryLock();
}

bool isCampaignFolder(const std::string& folder)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(Database::pathIn(folder), ignored);
}

TypedSecrets typedSecretsOf(const StoredCampaign& campaign)
{
    TypedSecrets typed;
    if (campaign.setup.grammar) {
        typed.add(parseGrammarSources(*campaign.setup.grammar).grammar);
        return typed;
    }
    std::set<std::string_view> entries;
    for (const Finding& finding : campaign.findings) {
        if (entries.insert(finding.recipe.entry).second || !typed.empty())
            typed.add(finding.recipe);
    }
    return typed;
}

Result<StoredCampaign> readCampaign(const std::string& folder)
{
    auto campaign = readCampaignToResend(folder);
    TypedSecrets typed = campaign ? typedSecretsOf(*campaign) : TypedSecrets();
    if (typed.empty())
        return campaign;
    SecretMasker secrets;
    Redaction redaction(secrets);
    redaction.setTypedSecrets(std::move(typed));
    // Older releases stored what the target echoed of them.
    for (Finding& finding : campaign->findings)
        redaction.maskEvidence(finding);
    redaction.maskDestinations(campaign->summary);
    campaign->findings = redaction.shown(std::move(campaign->findings));
    campaign->summary = redaction.shown(std::move(campaign->summary));
    return campaign;
}

Result<StoredCampaign> readCampaignToResend(const std::string& folder)
{
    return withDatabase<StoredCampaign>(folder, [&](Database& database) {
        StoredCampaign campaign;
        campaign.setup =
            setupFromJson(Json::parse(database.run("SELECT json FROM campaign WHERE key = 'setup'").at(0)));
        campaign.summary =
            summaryFromJson(Json::parse(database.run("SELECT json FROM campaign WHERE key = 'summary'").at(0)));
        if (!campaign.summary.exitCode && !isRunningIn(folder))
            campaign.summary.state = CampaignState::Interrupted;
        for (const std::string& row : database.run("SELECT json FROM campaign WHERE key = 'inputs'")) {
            for (const Json& fingerprint : Json::parse(row))
                campaign.inputs.add(fingerprint.get<uint64_t>());
        }
        if (auto log = readFileBytes(folder + "/" + targetLogFile, 1 << 20))
            campaign.targetLog = std::move(*log);
        campaign.findings = readFindings(database);
        std::sort(campaign.findings.begin(), campaign.findings.end(), isGraver);
        return campaign;
    });
}

Result<std::vector<CorpusItem>> readCorpus(const std::string& folder)
{
    return withDatabase<std::vector<CorpusItem>>(folder, [](Database& database) {
        std::vector<CorpusItem> items;
        for (const std::string& row : database.run("SELECT json FROM corpus ORDER BY cost DESC, id"))
            items.push_back(corpusItemFromJson(Json::parse(row)));
        return items;
    });
}

Result<std::vector<JournalEntry>> readHistory(const std::string& folder, const Finding& finding)
{
    if (!finding.history)
        return std::vector<JournalEntry>();
    return withDatabase<std::vector<JournalEntry>>(folder, [&](Database& database) {
        std::vector<JournalEntry> entries;
        for (const std::string& row :
             database.run("SELECT json FROM journal WHERE name = ? AND place < ? ORDER BY place",
                          {QString::fromStdString(finding.history->journal), qint64{finding.history->length}}))
            entries.push_back(journalEntryFromJson(Json::parse(row)));
        return entries;
    });
}

Result<std::vector<Recipe>> readSession(const std::string& folder, const Finding& finding)
{
    if (!finding.history || finding.history->journal.empty())
        return std::vector<Recipe>();
    return withDatabase<std::vector<Recipe>>(folder, [&](Database& database) {
        const qint64 end = finding.history->length;
        const qint64 start = std::max<qint64>(0, end - qint64{Journal::maxLast});
        const auto rows =
            database.run("SELECT json FROM journal WHERE name = ? AND place >= ? AND place < ? ORDER BY place DESC",
                         {QString::fromStdString(finding.history->journal), start, end});
        std::vector<Recipe> session;
        for (size_t i = 0; std::ssize(rows) == end - start && i < rows.size(); ++i) {
            JournalEntry entry = journalEntryFromJson(Json::parse(rows[i]));
            session.insert(session.begin(), std::move(entry.recipe));
            if (entry.afresh)
                return session;
        }
        return std::vector<Recipe>();
    });
}

std::string readCoverageExec(const std::string& folder)
{
    QFile exec(QString::fromStdString(folder + "/jacoco.exec"));
    return exec.open(QIODevice::ReadOnly) ? exec.readAll().toBase64().toStdString() : std::string();
}

std::optional<Problem> updateFinding(const std::string& folder, const Finding& finding)
{
    if (isRunningIn(folder))
        return Problem{ExitCode::BadInput,
                       "the campaign in " + folder + " is still running, so the result was not stored"};
    const auto updated = withDatabase<bool>(folder, [&](Database& database) {
        putFinding(database, finding);
        return true;
    });
    const auto campaign = updated ? readCampaign(folder) : updated.problem();
    if (!campaign)
        return campaign.problem();
    return writeFile(folder + "/summary.json", summaryText(campaign->summary, campaign->findings));
}

std::string summaryText(const Summary& summary, std::vector<Finding> findings)
{
    std::sort(findings.begin(), findings.end(), isGraver);
    Json json = toJson(summary);
    addFaultsAndFindings(json, findings);
    return jsonText(json, 2) + "\n";
}

} // namespace basquin
