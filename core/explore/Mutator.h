#pragma once

#include "explore/TargetHints.h"
#include "grammar/Slots.h"

namespace basquin {

// Each of these changes one thing in a recipe and keeps the rest, so that a chain of checks is passed one at a time.
// They return false when the recipe has nothing of the sort to change. Only redraw() stays within the grammar, but all
// stay on its routes.
class Mutator {
public:
    Mutator(const Grammar& grammar, const TargetHints& hints, Random& random)
        : m_grammar(grammar)
        , m_hints(hints)
        , m_random(random)
    {
    }

    bool redraw(Recipe& recipe);
    // Puts in a value that the target has hinted at.
    bool guess(Recipe& recipe);
    // Sends a parameter or a header that the route's code reads.
    bool addLearned(Recipe& recipe);
    // Makes a value larger, longer or more repetitive.
    bool push(Recipe& recipe, bool gently);
    // Repeats a step, drops one, or splices in the donor's.
    bool rearrange(Recipe& recipe, const Recipe& donor);

    // What users do by mistake, and valid values never meet: a write sent twice, with a field blank or missing, or with
    // a date in another century. Each is given once, whichever recipe has that write.
    std::vector<Recipe> newSlipsIn(const Recipe& recipe);

    // For a recipe that has reached something new: each parameter that its routes have asked for and never got, with a
    // word to trace. If it is itself one of those, that parameter with each sample document.
    std::vector<Recipe> newParametersIn(const Recipe& recipe);

    // The recipe with each learned name added to that step, and with each destructive constant as the value of each of
    // its names. They are for HarmGuard to judge, by what was changed.
    std::map<std::string, Recipe> hintedVariants(const Recipe& recipe, size_t stepIndex) const;

private:
    static bool putLearned(Recipe& recipe, size_t stepIndex, const std::string& name, bool header, std::string text);

    const Grammar& m_grammar;
    const TargetHints& m_hints;
    Random& m_random;
    std::set<std::pair<std::string, std::string>> m_slippedOn; // routes, with each rule and with none
    std::set<size_t> m_slippedShapes; // hashes of the recipes' entries and rules
    std::map<std::string, std::set<std::string>> m_pathsByParameter; // where each learned one has been tried
};

} // namespace basquin
