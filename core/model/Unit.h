#pragma once

#include <optional>
#include <string>

namespace basquin {

enum class Unit { None, Milliseconds, Bytes, Count, Share };

// Empty when there is no amount.
std::string amountText(std::optional<double> amount, Unit unit);

} // namespace basquin
