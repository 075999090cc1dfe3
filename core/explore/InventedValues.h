#pragma once

#include "explore/TargetHints.h"

// Values that the grammar does not give.
namespace basquin {

// A value that the target has hinted at for this field of this route, or else a common one.
std::string guessValue(const TargetHints& hints, const std::string& route, const std::string& field, Random& random);

// A date far ahead and far back, since dates are compared with today's and spans are walked. None if it is no date.
std::vector<std::string> movedInTime(const std::string& value);

// Larger, longer or more repetitive; now and then zero or negative, which often mean "no limit". Gentle steps are for
// an input that is costly already, whose cost may be exponential.
std::string pushValue(const std::string& value, bool gently, Random& random);

} // namespace basquin
