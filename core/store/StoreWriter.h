#pragma once

#include "model/CorpusItem.h"
#include "model/Finding.h"
#include "model/Journal.h"
#include "model/SentInputs.h"
#include "model/Summary.h"
#include "store/CampaignSetup.h"

#include <condition_variable>
#include <functional>
#include <thread>

class QLockFile;

namespace basquin {

// Writes a campaign folder from a thread of its own, about once a second. Each write is one transaction, so the folder
// opens however the driver ends. Queuing never waits for the disk, and a newer version replaces one that is waiting.
class StoreWriter {
public:
    // Refuses a folder that holds a campaign already.
    static std::optional<Problem> checkFree(const std::string& folder);
    // Gives a finding as summary.json shows it. It is called on the writing thread.
    using Show = std::function<Finding(Finding)>;
    // A summary with earlier legs goes on in the folder that holds them.
    static Result<std::unique_ptr<StoreWriter>> create(const std::string& folder, const CampaignSetup& setup,
                                                       const Summary& summary, Show show = std::identity());
    ~StoreWriter();

    void put(const Summary& summary, const std::vector<Finding>& changed);
    void put(const CorpusItem& item);
    void put(JournalRows rows);
    void put(const SentInputs& inputs);
    // JaCoCo's exec format, in Base64.
    void putCoverage(const std::string& exec);
    // Beside the database.
    void putFile(const std::string& name, std::string contents);

    // Writes what is waiting and stops.
    void close();
    // The last write's, such as a full disk. What it could not write is tried again with the next.
    std::optional<Problem> problem() const;

private:
    struct Batch {
        std::optional<CampaignSetup> setup;
        std::optional<Summary> summary;
        std::map<std::string, Finding> findings;
        std::map<int64_t, CorpusItem> corpus;
        JournalRows journal;
        std::optional<SentInputs> inputs;
        std::map<std::string, std::string> files;
    };
    class Disk;

    StoreWriter();
    void run(const std::string& folder, const std::stop_token& stop);

    Show m_show;
    std::unique_ptr<QLockFile> m_lock;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_written;
    Batch m_waiting;
    bool m_wroteOnce = false;
    std::optional<Problem> m_problem;
    std::jthread m_thread;
};

} // namespace basquin
