#pragma once

#include "grammar/Parser.h"

namespace basquin {

constexpr size_t maxGrammarBytes = 16 << 20;
constexpr size_t maxValueFileBytes = 64 << 20;

// Reads value files relative to the grammar's own path.
ValueFileReader valueFilesBeside(const std::string& grammarPath);
Result<ParsedGrammar> parseGrammarFile(const std::string& path);
// Needs no files.
ParsedGrammar parseGrammarSources(const GrammarSources& sources);

// One "FILE:LINE:COLUMN: error: …" a line.
std::string diagnosticsText(const std::string& path, const std::vector<Diagnostic>& diagnostics);

} // namespace basquin
