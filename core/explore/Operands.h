#pragma once

#include "explore/TargetHints.h"

// Values that would turn a comparison, where one of its operands can be recognised as the value that was sent.
namespace basquin {

// For all but comparisons of numbers. None if it holds already, or does not seem to be of this value.
std::vector<std::string> valuesThatMeet(const Hints::Comparison& comparison, const std::string& value,
                                        const TargetHints& hints, Random& random);

// For a comparison of numbers, one of which is the value, its length or one of its characters.
std::vector<std::string> valuesAtTheEdge(const Hints::Comparison& comparison, const std::string& value);

// It holds any 64-bit integer exactly.
using Number = long double;
std::optional<Number> numberIn(const std::string& text);
std::string numberText(Number number);

} // namespace basquin
