#pragma once

#include "explore/Corpus.h"
#include "explore/Mutator.h"
#include "explore/Scheduler.h"
#include "target/Prober.h"

namespace basquin {

// Picks what to fire next from what has come of the firings so far.
class Search {
public:
    // Without feedback it gives exactly what `basquin sample` does.
    Search(const Grammar& grammar, uint64_t seed, bool feedback);

    struct Pick {
        Recipe recipe;
        Instant notBefore;
    };
    Pick next(Instant now);
    // Of the last pick. Returns the corpus item that it became, or null.
    const CorpusItem* learn(const Firing& firing, Duration spent);

    bool inFirstPass() const { return m_picks < m_grammar.entries.size(); }
    size_t lastEntry() const { return m_lastEntry; }
    size_t corpusSize() const { return m_corpusSize; }
    const std::vector<CorpusItem>& corpusOf(size_t entry) const { return m_corpus.at(entry); }
    // A fresh draw or a mutant.
    Recipe variantOf(size_t entry);

    // The entries that request this route.
    std::vector<size_t> entriesOf(std::string_view route) const;
    void rest(std::string_view route, Duration whole, Duration shortest);
    void disfavour(std::string_view route);

private:
    const Grammar& m_grammar;
    bool m_feedback;
    Sampler m_sampler;
    Random m_random;
    Mutator m_mutator;
    Scheduler m_scheduler;
    std::vector<std::vector<CorpusItem>> m_corpus; // by entry
    size_t m_corpusSize = 0;
    size_t m_picks = 0;
    size_t m_lastEntry = 0;
};

} // namespace basquin
