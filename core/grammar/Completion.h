#pragma once

#include "grammar/Parser.h"

namespace basquin {

struct Completion {
    std::string text; // stands in for what was typed of it
    std::string detail;
};

struct Completions {
    std::string typed; // the end of the line so far, which each choice begins with, whatever its case
    std::vector<Completion> choices;
};

// The entries of a folder below the grammar's, given as "" or "values/". A folder's name ends in '/'.
using FolderLister = std::function<std::vector<std::string>(const std::string& folder)>;

// What may follow the start of a line. The parse may be a few keystrokes old.
Completions completionsFor(const ParsedGrammar& parsed, int line, std::string_view start, const FolderLister& list);

} // namespace basquin
