#pragma once

#include "explore/Knowledge.h"

namespace basquin {

// Each of these changes one thing in a recipe and keeps the rest, so that a chain of checks is passed one at a time.
// They return false when the recipe has nothing of the sort to change. Only redraw() stays within the grammar, but all
// stay on its routes.
class Mutator {
public:
    Mutator(const Grammar& grammar, const Knowledge& knowledge, Random& random)
        : m_grammar(grammar)
        , m_knowledge(knowledge)
        , m_random(random)
    {
    }

    bool redraw(Recipe& recipe);
    // Puts in a value that the target has hinted at.
    bool guess(Recipe& recipe);
    // Sends a parameter or a header that the route's code reads.
    bool addLearned(Recipe& recipe);
    bool push(Recipe& recipe, bool gently);
    // Repeats a step, drops one, or splices in the donor's.
    bool rearrange(Recipe& recipe, const Recipe& donor);

private:
    // Where a rule's value lands.
    struct Slot {
        const Step* step;
        std::string rule;
        std::string field;
        bool numbersOnly = false;
    };
    static std::vector<Slot> freeSlotsOf(const Recipe& recipe);
    static bool stray(Recipe& recipe, const Slot& slot, std::string value);

    const Grammar& m_grammar;
    const Knowledge& m_knowledge;
    Random& m_random;
};

} // namespace basquin
