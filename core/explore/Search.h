#pragma once

#include "explore/EntryCorpus.h"
#include "explore/HarmGuard.h"
#include "explore/LearnedGrammar.h"
#include "explore/Mutator.h"
#include "explore/Scheduler.h"
#include "explore/Solver.h"
#include "explore/UntriedValues.h"

#include <deque>

namespace basquin {

// Chooses the next input from the results of the earlier ones. What it invents passes HarmGuard first.
class Search {
public:
    struct Settings {
        uint64_t seed = 1;
        bool feedback = true; // without it, the picks are exactly what `basquin sample` gives
        bool strict = false; // only inputs that the grammar could give
        // An input that costs this much is made no costlier.
        double enoughMs = 1000;
        double enoughBytes = 256 << 20;
        bool traces = false; // the target can tell its comparisons
        bool ownDataOnly = false; // see HarmGuard
    };

    Search(const Grammar& grammar, const Settings& settings, const SecretMasker& secrets);

    // An input to fire after the first pass. One with an id comes from the resumed campaign, and stays in the corpus.
    void seed(CorpusItem item);

    // Seeds that fit no entry of this grammar, or that go beyond it where that is not allowed.
    int64_t unusedSeeds() const { return m_unusedSeeds; }

    // What to fire, and where it came from. Several may be in flight, one on each replica.
    struct Pick {
        Recipe recipe;
        Instant notBefore;
        size_t entry = 0;
        std::optional<size_t> parent;
        std::optional<EntryCorpus::Cost> remeasured;
        int64_t ownId = 0;
        bool strayedJustNow = false;
        bool traced = false;
        std::optional<Solver::Climb> climb;
    };
    Pick next(Instant now);
    // Returns the corpus items that it has added or replaced.
    std::vector<CorpusItem> learn(const Pick& pick, const Firing& firing, Duration spent);

    bool wantsHints() const { return m_settings.feedback && !m_settings.strict; }
    bool inFirstPass() const { return m_picks < m_grammar.entries.size(); }
    // Whether the grammar could not have given it.
    bool strays(const Recipe& recipe, size_t entry) const;
    bool maySend(const Recipe& recipe, size_t entry) const;
    int64_t corpusSize() const { return m_lastId; }
    const EntryCorpus& corpusOf(size_t entry) const { return m_corpora.at(entry); }
    const TargetHints& hints() const { return m_hints; }
    // Grammar lines for the invented inputs that reached something new, and commented ones for those withheld.
    const std::string& learnedLines() const { return m_learned.text(); }
    // A fresh draw or a mutant, with the entry's own steps.
    Recipe variantOf(size_t entry);

    // The entries that request this route.
    std::vector<size_t> entriesOf(std::string_view route) const;
    void rest(std::string_view route, Instant now, Duration whole, Duration shortest);
    void disfavour(std::string_view route);

private:
    bool hasOwnSteps(const Recipe& recipe, size_t entry) const;
    bool splicesRestedRoute(const Recipe& recipe, size_t entry) const;
    bool solves() const { return wantsHints() && m_settings.traces; }
    bool takeAttempt(Pick& pick);
    void planFollowUps(const Firing& firing, size_t entry, bool novel);
    std::optional<Recipe> climb(Pick& pick);
    std::optional<Recipe> mutant(Pick& pick);
    bool isNovel(const Firing& firing);
    void offerWithheld(const Firing& firing, size_t entry);

    const Grammar& m_grammar;
    Settings m_settings;
    Sampler m_sampler;
    Random m_random;
    TargetHints m_hints;
    Mutator m_mutator;
    Scheduler m_scheduler;
    std::vector<EntryCorpus> m_corpora; // by entry
    std::vector<Solver> m_solvers; // likewise
    std::vector<UntriedValues> m_untried; // likewise
    std::deque<std::pair<size_t, CorpusItem>> m_seeds; // with their entries
    std::map<int64_t, int64_t> m_hitsByProbe;
    std::set<std::tuple<int, int, std::string>> m_answersSeen; // route, status and exception
    std::set<std::string, std::less<>> m_restedRoutes;
    HarmGuard m_guard;
    LearnedGrammar m_learned;
    int64_t m_unusedSeeds = 0;
    int64_t m_lastId = 0;
    std::map<int64_t, decltype(CorpusItem::reached)> m_reachedEarlier; // by the id of a resumed campaign's input
    size_t m_picks = 0;
};

} // namespace basquin
