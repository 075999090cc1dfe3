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

} // namespace basquin
