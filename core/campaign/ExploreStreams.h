#pragma once

#include "campaign/Recorder.h"
#include "explore/Search.h"

namespace basquin {

class ExploreRun;

// An explore campaign: one serial stream for each replica, with one search. A Baton lets them share it, and the
// recorder.
class ExploreStreams {
public:
    ExploreStreams(Recorder& recorder, const Targets& targets, const Environment& environment);
    ~ExploreStreams();

    // With the corpus that the campaign had when it is resumed.
    void run(const std::vector<CorpusItem>& ownCorpus);

    bool isAlone() const { return m_streams.size() == 1; }
    // The first that is up; null when none is.
    const ExploreRun* lead() const;
    // Who replays a finding: a replica that showed it, if one is up.
    const ExploreRun* replayerOf(const Finding& finding) const;
    // What a stream has covered goes to the others.
    void shareCoverage(const ExploreRun& from, const std::string& exec);

    Search search;
    int64_t firingsInFlight = 0;
    size_t learnedBytesSaved = 0;

private:
    void together(void (ExploreRun::*phase)());
    void explainFailures();

    Recorder& m_recorder;
    std::vector<std::unique_ptr<ExploreRun>> m_streams;
};

} // namespace basquin
