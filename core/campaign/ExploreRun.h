#pragma once

#include "campaign/CoverageKeeper.h"
#include "campaign/DriverContext.h"
#include "campaign/FiringThreads.h"
#include "campaign/Throttle.h"

namespace basquin {

// The driver of explore: one search, and one request at a time on each replica. All its state belongs to the campaign's
// thread. With several replicas, that hands each pick to the replica's own thread, and gets the firing back.
class ExploreRun {
public:
    ExploreRun(DriverContext& context, const std::vector<Target*>& targets);

    // With the corpus that the campaign had when it is resumed.
    Ending run(const std::vector<CorpusItem>& ownCorpus);

private:
    // One replica's turn-taking.
    struct Stream {
        std::optional<Search::Pick> pick; // waiting for its time, or in flight
        bool isRetest = false;
        bool inFlight = false;
    };

    std::vector<InputSource> inputSources();
    bool isOver() const;
    void explore();
    void pause();
    // Sends the stream's next pick, if it is due. Returns whether it did.
    bool advance(size_t replica);
    void takePick(size_t replica, Instant now);
    void takeStatus(size_t replica);
    void digest(size_t replica, Firing firing, Duration took);
    void count(size_t replica, const Firing& firing);
    void countTime(const Firing& firing, Duration took);
    void learn(const Search::Pick& pick, const Firing& firing, Duration took);
    void recover(size_t replica);
    bool needsReset();

    DriverContext& m_context;
    const CampaignSettings& m_settings;
    CampaignRecord& m_record;
    Search m_search;
    Throttle m_throttle;
    DetectorSets m_replicas;
    CoverageKeeper m_coverage;
    std::vector<Stream> m_streams;
    std::optional<FiringThreads> m_threads; // only with several replicas

    int64_t m_picksSent = 0;
    size_t m_retestsSent = 0;
    size_t m_learnedBytesSaved = 0;
    std::set<std::string> m_resetFor;
    bool m_anyUp = true;
};

} // namespace basquin
