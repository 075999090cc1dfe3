#pragma once

#include "grammar/Grammar.h"
#include "model/Recipe.h"

namespace basquin {

// An alternative is picked first and then a value inside it, so a long file does not drown the rest.
Template drawValue(const Rule& rule, Random& random);
// Draws a value for each rule that the recipe uses and has none for.
void bindMissing(const Grammar& grammar, Recipe& recipe, Random& random);
Recipe drawRecipe(const Grammar& grammar, const Entry& entry, Random& random);

// Every entry once, in order, and then entries at random: what a seed means without feedback.
class Sampler {
public:
    Sampler(const Grammar& grammar, uint64_t seed)
        : m_grammar(grammar)
        , m_random(seed)
    {
    }

    bool inFirstPass() const { return m_drawn < m_grammar.entries.size(); }
    Recipe next();

private:
    const Grammar& m_grammar;
    Random m_random;
    size_t m_drawn = 0;
};

} // namespace basquin
