#include "model/Stack.h"

#include <algorithm>

namespace basquin {

std::vector<WeightedStack> stacksOf(const std::vector<SampledCall>& calls)
{
    std::vector<WeightedStack> stacks;
    std::vector<size_t> callers; // the places of those above the current call
    for (const SampledCall& call : calls) {
        callers.resize(std::min(callers.size(), static_cast<size_t>(call.depth)));
        WeightedStack own{call.ms};
        if (!callers.empty()) {
            stacks[callers.back()].weight -= call.ms;
            own.stack = stacks[callers.back()].stack;
            own.stack.insert(own.stack.begin(), call.method);
        }
        callers.push_back(stacks.size());
        stacks.push_back(std::move(own));
    }
    std::erase_if(stacks, [](const WeightedStack& each) { return each.weight <= 0; });
    return stacks;
}

} // namespace basquin
