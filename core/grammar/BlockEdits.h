#pragma once

#include "common/Text.h"
#include "grammar/SourceText.h"

// Changes that move requests into a sequence or the login. As in LineEdits.h, each is parsed before it is offered.
namespace basquin {

// Makes one sequence of the routes on their own from the first line to the last.
std::optional<Edits> sequenceEdits(std::string_view text, int firstLine, int lastLine);

// The route or sequence with that request becomes the login.
Result<Edits> loginEdits(std::string_view text, const std::string& route, int line);

// A request that follows another, with what that one must capture for it.
struct NextStep {
    std::string request; // it may use the captures and rules by their names here, which are made unique
    std::vector<std::string> directives;
    Pairs captures; // names and sources
    Pairs rules; // names and alternatives
};

// Puts it after the request with that route nearest to the line, in a new sequence if that stood on its own.
std::optional<Edits> nextStepEdits(std::string_view text, const std::string& route, int line, NextStep next);

} // namespace basquin
