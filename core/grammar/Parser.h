#pragma once

#include "common/Result.h"
#include "grammar/Diagnostic.h"
#include "grammar/Grammar.h"

#include <functional>

namespace basquin {

struct ParsedGrammar {
    Grammar grammar; // usable only without errors
    std::vector<Diagnostic> diagnostics;
    std::vector<Token> tokens;

    bool hasErrors() const;
};

// Gives a value file's text by the name that the grammar uses. Without one, every file stands for a single value.
using ValueFileReader = std::function<Result<std::string>(const std::string& name)>;

ParsedGrammar parseGrammar(std::string_view text, const ValueFileReader& readValueFile);

} // namespace basquin
