#pragma once

#include "grammar/Parser.h"

namespace basquin {

// What one line of a grammar comes to.
struct Expansion {
    std::string subject; // "$sku", "@login", a sequence's name, or empty for one request
    // Distinct ones. Each is a value, a request with its headers, or the requests of a sequence.
    std::vector<std::vector<std::string>> examples;
};

// Mistakes on other lines do not stand in the way, unless they are in a rule that this one needs: then, and for a line
// that sends nothing, there are no examples.
Expansion expansionOf(const ParsedGrammar& parsed, int line, uint64_t seed, size_t mostExamples);

} // namespace basquin
