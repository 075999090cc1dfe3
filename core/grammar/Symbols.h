#pragma once

#include "grammar/SourceText.h"

// The names in a grammar and where they stand, from the parser's tokens.
namespace basquin {

struct Symbol {
    enum class Kind { Rule, Capture, File, Environment };

    Kind kind = Kind::Rule;
    std::string name;
    Span span; // of the name alone
    Span whole; // with its signs and braces
    bool defines = false;
};

std::vector<Symbol> symbolsOf(const ParsedGrammar& parsed);
std::optional<Symbol> symbolAt(const ParsedGrammar& parsed, int line, int column);
// A rule's line, or the last capture that binds the name before this use.
std::optional<Span> definitionOf(const ParsedGrammar& parsed, const Symbol& use);
// The steps whose captures a request on that line may use, in the order in which they run.
Steps stepsBefore(const ParsedGrammar& parsed, int line);
Result<Edits> renamingEdits(const ParsedGrammar& parsed, const std::string& rule, const std::string& newName);

struct Heading {
    enum class Kind { Rule, File, Route, Block, Step }; // a step belongs to the block above it

    Kind kind = Kind::Rule;
    std::string text;
    int line = 0;

    bool operator==(const Heading&) const = default;
};

// In the order of their lines.
std::vector<Heading> headingsOf(const ParsedGrammar& parsed);

} // namespace basquin
