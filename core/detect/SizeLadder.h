#pragma once

#include "detect/CostReading.h"
#include "grammar/Slots.h"

#include <array>

namespace basquin {

enum class ScaledShape { Number, Repeated, RunThenMismatch, List, LettersThenMismatch };
inline constexpr std::array allScaledShapes{ScaledShape::Number, ScaledShape::Repeated, ScaledShape::RunThenMismatch,
                                            ScaledShape::List, ScaledShape::LettersThenMismatch};

struct LadderResult {
    std::optional<Finding> finding;
    bool isSuspect = false; // its cost began to rise faster than its size
};

// Whether the slot's value can take that shape, and may then be sent.
bool canScale(const InputSource& source, const Recipe& base, const Slot& slot, ScaledShape shape);
// Sends the value in that shape at rising sizes, for as long as that is safe.
LadderResult climbSizes(Inspection& inspection, const InputSource& source, const Recipe& base, const Slot& slot,
                        ScaledShape shape);

} // namespace basquin
