#pragma once

#include "explore/Operands.h"
#include "grammar/Slots.h"

#include <deque>

namespace basquin {

// Works through the comparisons that one entry's requests meet. An operand that is the value sent is replaced by the
// other. Where a number only depends on one, two readings give the slope, and it climbs to where the operands meet.
class Solver {
public:
    using Readings = std::map<int64_t, std::pair<Number, Number>>; // the last operands of each site

    struct Climb {
        std::string rule;
        Number from = 0; // the value before
        std::shared_ptr<const Readings> readings; // at that value
        std::optional<int64_t> site; // empty while it only looks for what depends on the rule
        int stepsLeft = 0;
    };
    // A recipe to fire with its comparisons traced.
    struct Attempt {
        Recipe recipe;
        std::optional<Climb> climb;
    };

    void examine(Recipe recipe) { m_waiting.push_front({std::make_shared<const Recipe>(std::move(recipe))}); }
    bool hasWork() const { return !m_waiting.empty(); }
    // Comparisons that no kept input meets are found by tracing a mutant now and then: less often, the less it pays.
    bool wantsMutantTraced(Random& random) const;
    // Nothing if the turn is better spent otherwise.
    std::optional<Attempt> next(const TargetHints& hints, Random& random);
    // What follows from an input that has reached something new is tried first.
    void learn(const Firing& firing, const std::optional<Climb>& climb, bool novel, const TargetHints& hints,
               Random& random);

private:
    struct Round;
    // Most never get their turn, so the value is only judged and put in then.
    struct Offer {
        std::shared_ptr<const Recipe> base;
        std::optional<Slot> slot; // empty to fire it as it is
        std::string value;
        std::optional<Climb> climb;
    };

    bool isOpen(int64_t site) const;
    bool mayTry(int64_t site, const std::string& rule, const std::string& goal);
    void offer(Round& round, const Slot& slot, std::string value, std::optional<Climb> climb = {});
    void replaceOperands(Round& round, const Slot& slot, const std::string& value);
    void probe(Round& round, const Slot& slot, Number value);
    void climbOn(Round& round, const Slot& slot, Number value, const Climb& climb);
    void stepTowards(Round& round, const Slot& slot, Number value, const Climb& climb);

    std::deque<Offer> m_waiting;
    // Their operand only resembles the value, which in a large application is mostly chance.
    std::deque<Offer> m_doubtful;
    size_t m_turnsInVain = 0;
    std::map<int64_t, unsigned> m_relationsSeen; // a bit each for less, equal and greater, by site
    std::map<size_t, int> m_tries; // by a hash of what was tried
};

} // namespace basquin
