#pragma once

#include "grammar/Drawing.h"

namespace basquin {

// The recipe as lines to add to its own grammar. The grammar's rules stay rules; each value that strays from them gets
// a rule of its own, whose name ends in the suffix.
std::string grammarLinesOf(const Recipe& recipe, const std::string& suffix);

} // namespace basquin
