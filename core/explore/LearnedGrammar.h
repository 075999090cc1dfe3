#pragma once

#include "model/CorpusItem.h"

namespace basquin {

// The text of learned.grammar: lines that a user may add to the grammar. It only grows, up to a limit.
class LearnedGrammar {
public:
    // An input that reached something new by going beyond the grammar.
    void addFound(const CorpusItem& item);
    // An input that was not sent because it might destroy something, as commented lines. One for each `what`.
    void addWithheld(const std::string& what, const Recipe& recipe);

    const std::string& text() const { return m_text; }

private:
    std::string m_text;
    size_t m_foundCount = 0;
    std::set<std::string> m_withheld;
};

} // namespace basquin
