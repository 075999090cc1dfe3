#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace basquin {

// Innermost frame first. Frames of the application's own classes start with ownFrameMark.
using Stack = std::vector<std::string>;
constexpr std::string_view ownFrameMark = "* ";

struct WeightedStack {
    int64_t weight = 0;
    Stack stack;
};

// A method on one path of calls. In a list, the root comes first, and each call before those that it makes.
struct SampledCall {
    std::string method;
    int depth = 0;
    int64_t ms = 0; // with those that it makes
};

// A stack for each call, with the time that is its own.
std::vector<WeightedStack> stacksOf(const std::vector<SampledCall>& calls);

} // namespace basquin
