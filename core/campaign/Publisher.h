#pragma once

#include "campaign/Campaign.h"
#include "campaign/Timeline.h"
#include "campaign/Verdict.h"
#include "detect/CampaignRecord.h"
#include "store/StoreWriter.h"
#include "target/Target.h"

namespace basquin {

// The one way out of a campaign: to its folder, its dashboard and its view. All of it passes the record's
// redaction. For the campaign's thread.
class Publisher {
public:
    Publisher(CampaignRecord& record, const CampaignSettings& settings, SnapshotListener listener);

    [[nodiscard]] std::optional<Problem> openFolder();
    // They must outlast finish().
    void follow(std::vector<Target*> targets) { m_targets = std::move(targets); }

    // Does nothing until a snapshot is due, unless `atOnce`.
    void publish(bool atOnce);
    void put(const CorpusItem& item) { m_store->put(item); }
    void putFile(const std::string& name, std::string contents) { m_store->putFile(name, std::move(contents)); }
    // In Base64.
    void putCoverage(const std::string& exec);

    // Publishes the verdict, and closes the folder.
    CampaignResult finish(const Ending& ending);

private:
    void refresh(bool last);
    Summary shownSummary() const;
    std::vector<Finding> store(const Summary& shown);
    void push(const Summary& shown, const std::vector<Finding>& changed);
    void readLog();
    void notify(Summary shown, const std::vector<Finding>& changed);

    CampaignRecord& m_record;
    const CampaignSettings& m_settings;
    SnapshotListener m_listener;
    std::vector<Target*> m_targets;
    std::unique_ptr<StoreWriter> m_store;
    std::unique_ptr<Pusher> m_pusher;
    Timeline m_timeline;
    std::string m_log;
    std::string m_maskedLog;
    bool m_logIsNews = false;
    LogMasker m_logMasker;
    Instant m_snapshotDue;
};

} // namespace basquin
