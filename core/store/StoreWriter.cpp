#include "store/StoreWriter.h"

#include "common/Files.h"
#include "store/Database.h"
#include "store/FindingRows.h"
#include "store/RecordJson.h"
#include "store/StoredCampaign.h"
#include "store/SummaryJson.h"

#include <QLockFile>

#include <filesystem>

namespace basquin {
namespace fs = std::filesystem;

// The writing thread's side.
class StoreWriter::Disk {
public:
    Disk(const std::string& folder, Show show)
        : m_folder(folder)
        , m_show(std::move(show))
        , m_database(folder)
    {
    }

    std::optional<Problem> write(Batch batch)
    {
        // The newer batch goes first, so that it wins over what an earlier write left.
        batch.findings.merge(m_unwritten.findings);
        batch.corpus.merge(m_unwritten.corpus);
        batch.journal.merge(m_unwritten.journal);
        batch.inputs = batch.inputs ? batch.inputs : m_unwritten.inputs;
        batch.setup = batch.setup ? batch.setup : m_unwritten.setup;
        batch.files.merge(m_unwritten.files);
        m_unwritten = std::move(batch);
        m_summary = m_unwritten.summary.value_or(m_summary);
        try {
            writeDatabase(m_unwritten);
        } catch (const Database::Error& error) {
            m_database.rollBack(); // or every later write would nest in this one, and never be committed
            return Problem{ExitCode::Untrustworthy, "cannot write " + Database::pathIn(m_folder) + ": " + error.what()};
        }
        auto problem = writeFiles(m_unwritten);
        if (!problem)
            m_unwritten = {};
        return problem;
    }

private:
    static QString text(const Json& json) { return QString::fromStdString(jsonText(json)); }

    void writeDatabase(const Batch& batch)
    {
        if (batch.setup) {
            m_database.run("PRAGMA journal_mode = WAL");
            m_database.run("PRAGMA synchronous = NORMAL");
        }
        m_database.run("SAVEPOINT batch");
        if (batch.setup) {
            m_database.run(("PRAGMA user_version = " + std::to_string(campaignFormatVersion)).c_str());
            m_database.run("CREATE TABLE IF NOT EXISTS campaign (key TEXT PRIMARY KEY, json TEXT NOT NULL)");
            makeFindingsTable(m_database);
            m_database.run(
                "CREATE TABLE IF NOT EXISTS corpus (id INTEGER PRIMARY KEY, cost REAL NOT NULL, json TEXT NOT NULL)");
            m_database.run("CREATE TABLE IF NOT EXISTS journal (name TEXT, place INTEGER, json TEXT NOT NULL, "
                           "PRIMARY KEY (name, place))");
            m_database.run("REPLACE INTO campaign VALUES ('setup', ?)", {text(toJson(*batch.setup))});
        }
        m_database.run("REPLACE INTO campaign VALUES ('summary', ?)", {text(toJson(m_summary))});
        for (const auto& [id, finding] : batch.findings)
            putFinding(m_database, finding);
        for (const auto& [id, item] : batch.corpus)
            m_database.run("REPLACE INTO corpus VALUES (?, ?, ?)", {qint64{id}, item.cost(), text(toJson(item))});
        for (const auto& [key, entry] : batch.journal)
            m_database.run("REPLACE INTO journal VALUES (?, ?, ?)",
                           {QString::fromStdString(key.first), qint64{key.second}, text(toJson(entry))});
        if (batch.inputs)
            m_database.run("REPLACE INTO campaign VALUES ('inputs', ?)", {text(batch.inputs->all())});
        m_database.run("RELEASE batch");
    }

    std::optional<Problem> writeFiles(const Batch& batch)
    {
        for (const auto& [id, finding] : batch.findings)
            m_findings[id] = m_show(finding);
        std::vector<Finding> findings;
        for (const auto& [id, finding] : m_findings)
            findings.push_back(finding);
        for (const auto& [name, contents] : batch.files) {
            if (auto problem = writeFile(m_folder + "/" + name, contents))
                return problem;
        }
        return writeFile(m_folder + "/summary.json", summaryText(m_summary, std::move(findings)));
    }

    std::string m_folder;
    Show m_show;
    Database m_database;
    Batch m_unwritten;
    Summary m_summary;
    std::map<std::string, Finding> m_findings;
};

StoreWriter::StoreWriter() = default;

StoreWriter::~StoreWriter() = default;

std::optional<Problem> StoreWriter::checkFree(const std::string& folder)
{
    std::error_code ignored;
    if (fs::exists(Database::pathIn(folder), ignored) || fs::exists(folder + "/summary.json", ignored))
        return Problem{
            ExitCode::BadInput,
            folder
                + " holds a campaign already; name another folder with --out, or go on exploring there with --resume"};
    return std::nullopt;
}

Result<std::unique_ptr<StoreWriter>> StoreWriter::create(const std::string& folder, const CampaignSetup& setup,
                                                         const Summary& summary, Show show)
{
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        return Problem{ExitCode::BadInput, "cannot make the folder " + folder + ": " + error.message()};
    std::unique_ptr<StoreWriter> writer(new StoreWriter);
    writer->m_lock = std::make_unique<QLockFile>(QString::fromStdString(folder + "/running.lock"));
    writer->m_lock->setStaleLockTime(0);
    if (!writer->m_lock->tryLock())
        return Problem{ExitCode::BadInput,
                       "cannot use " + folder + ": "
                           + (writer->m_lock->error() == QLockFile::LockFailedError ? "a campaign is running in it"
                                                                                    : "it cannot be written to")};
    if (auto problem = summary.earlier ? std::nullopt : checkFree(folder))
        return *problem;

    writer->m_show = std::move(show);
    writer->m_waiting.setup = setup;
    writer->m_waiting.summary = summary;
    writer->m_thread =
        std::jthread([self = writer.get(), folder](const std::stop_token& stop) { self->run(folder, stop); });
    std::unique_lock lock(writer->m_mutex);
    writer->m_written.wait(lock, [&] { return writer->m_wroteOnce; });
    const auto problem = writer->m_problem;
    lock.unlock();
    if (problem)
        return *problem;
    return writer;
}

void StoreWriter::run(const std::string& folder, const std::stop_token& stop)
{
    Disk disk(folder, m_show);
    std::unique_lock lock(m_mutex);
    for (bool last = false; !last;) {
        last = stop.stop_requested();
        Batch batch = std::exchange(m_waiting, {});
        lock.unlock();
        auto problem = disk.write(std::move(batch));
        lock.lock();
        m_problem = std::move(problem);
        m_wroteOnce = true;
        m_written.notify_all();
        m_written.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
    }
}

void StoreWriter::put(const Summary& summary, const std::vector<Finding>& changed)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.summary = summary;
    for (const Finding& finding : changed)
        m_waiting.findings[finding.id] = finding;
}

void StoreWriter::put(const CorpusItem& item)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.corpus[item.id] = item;
}

void StoreWriter::put(JournalRows rows)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.journal.merge(rows);
}

void StoreWriter::put(const SentInputs& inputs)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.inputs = inputs;
}

void StoreWriter::putCoverage(const std::string& exec)
{
    if (!exec.empty())
        putFile("jacoco.exec", QByteArray::fromBase64(exec.c_str()).toStdString());
}

void StoreWriter::putFile(const std::string& name, std::string contents)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.files[name] = std::move(contents);
}

void StoreWriter::close()
{
    m_thread = {};
    m_lock->unlock();
}

std::optional<Problem> StoreWriter::problem() const
{
    const std::lock_guard lock(m_mutex);
    return m_problem;
}

} // namespace basquin
