#pragma once

#include "grammar/Drawing.h"

namespace basquin {

// The recipe as lines to add to its own grammar. The grammar's rules stay rules; each value that strays from them gets
// a rule of its own, whose name ends in the suffix.
std::string grammarLinesOf(const Recipe& recipe, const std::string& suffix);

// A whole grammar that gives just this recipe, with its values in the requests where they can stand there. The login
// comes last.
std::string standaloneGrammarOf(const Recipe& recipe);
std::string conditionText(const Condition& condition);
// Puts a '#' before each line, and no blank after it, which would indent the line once the '#' is removed.
std::string commentedOut(std::string_view lines);

} // namespace basquin
