#pragma once

#include "grammar/Grammar.h"

#include <set>

namespace basquin {

// A rule's value. It may name other rules, a nonce or the environment, which are filled in at each firing.
struct Binding {
    std::string rule;
    Template value;
    bool strays = false; // the search made it up; the rule could not have given it

    bool operator==(const Binding&) const = default;
};

// All that is needed to fire an input again, and no captured value or secret.
struct Recipe {
    std::string entry;
    Steps steps;
    std::shared_ptr<const Login> login;
    std::vector<Binding> bindings;

    const Template* valueOf(std::string_view rule) const;
    // The rules that the steps draw on, directly or through other rules.
    std::set<std::string> rulesUsedBy(const Steps& someSteps) const;
};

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
