#pragma once

#include "grammar/SourceText.h"

namespace basquin {

struct QuickFix {
    std::string title;
    Edits edits;
    std::string valueFile; // to open and fill in, instead of edits
};

// For one of the parse's own diagnostics, the likeliest first. Often there is none.
std::vector<QuickFix> quickFixesFor(const ParsedGrammar& parsed, const SourceText& source,
                                    const Diagnostic& diagnostic);

} // namespace basquin
