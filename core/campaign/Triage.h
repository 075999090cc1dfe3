#pragma once

#include "campaign/Recorder.h"
#include "explore/Search.h"
#include "triage/GrowthWatch.h"
#include "triage/Replayer.h"
#include "triage/ThreadWatch.h"

namespace basquin {

// Spends an explore campaign's triage budget: what decides the exit code first, what only helps the reader last.
class Triage {
public:
    // `restart` gives a fresh target, and says whether it could. With several replicas, each replays its own.
    Triage(Recorder& recorder, Search& search, const Replayer& replayer, const ThreadWatch& threads,
           std::function<bool()> restart, std::function<bool(const Finding&)> isOwn);

    void run(const GrowthWatch& growth);
    // Replays entry after entry, to find those that make a slow gauge climb. False when it could not try them all.
    bool huntAllGrowth(const GrowthWatch& growth, bool untilOneIsFound);

private:
    void activity(const std::string& text) { m_recorder.enter(m_recorder.summary.state, text); }
    void confirm(std::initializer_list<Kind> kinds);
    void confirmLeakSuspects();
    void attributeSpins();
    void minimiseAll();
    bool hasShown(size_t entry, bool (*matches)(Kind)) const;

    Recorder& m_recorder;
    Search& m_search;
    const Replayer& m_replayer;
    const ThreadWatch& m_threads;
    std::function<bool()> m_restart;
    std::function<bool(const Finding&)> m_isOwn;
    // Entries that were hunted in, and their corpus size then: with a new input they may reach a leak after all.
    std::map<size_t, size_t> m_cleared;
};

// Shrinks the finding's recipe while its fault still shows, if it is of a kind that one firing shows.
void minimiseFinding(const Replayer& replayer, Finding& finding);

} // namespace basquin
