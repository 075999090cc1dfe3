#pragma once

#include "grammar/Recipe.h"

namespace basquin {

// Changes one thing in a recipe and keeps the rest, so that a chain of checks is passed one at a time.
class Mutator {
public:
    Mutator(const Grammar& grammar, Random& random)
        : m_grammar(grammar)
        , m_random(random)
    {
    }

    Recipe mutate(Recipe recipe);

private:
    const Grammar& m_grammar;
    Random& m_random;
};

} // namespace basquin
