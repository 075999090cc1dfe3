#pragma once

#include "detect/Inspection.h"

namespace basquin {

// What a firing cost, in counts that hardly vary from run to run.
struct CostReading {
    // In the order in which they are preferred to tell a law.
    enum Count { Rows, Statements, Steps, Allocated, Answered };
    static constexpr std::array allCounts{Rows, Statements, Steps, Allocated, Answered};

    int64_t size = 0; // of the input, or of the data
    std::array<int64_t, allCounts.size()> counts{};
    double ms = 0;
    bool leftSomething = false; // a thread or a resource
    const Step* costliest = nullptr; // in the recipe that was fired
    std::vector<WeightedStack> loops;

    int64_t operator[](Count count) const { return counts.at(count); }
};

// "rows read" and the like.
std::string_view nounOf(CostReading::Count count);
std::string costText(CostReading::Count count, double amount);

// Fires it with its steps counted. Nothing if a request failed or went unmeasured.
std::optional<CostReading> readCost(Inspection& inspection, const Recipe& recipe, int64_t size);

// A finding on the route that cost most, with the curve and the stack at which that count arises. It fires
// the recipe, which is that of the last reading, for the stack.
Finding growingCostOf(Inspection& inspection, const Recipe& recipe, const std::vector<CostReading>& readings,
                      CostReading::Count count, const std::string& sizeLabel);

// Adds the size at which a budget breaks, given how much larger the size must be for so many times the cost.
void addBreakingSize(Inspection& inspection, Finding& finding, const std::function<double(double times)>& sizeFor);

} // namespace basquin
